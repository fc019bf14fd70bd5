(** The representation of values in memory. Nothing here is type-safe. *)

type t
(** Any value. *)

type raw_data = nativeint

external repr : 'a -> t = "%identity"
(** Forgets the type of a value. *)

external obj : t -> 'a = "%identity"
(** Claims a type for a value. *)

external magic : 'a -> 'b = "%identity"
(** Claims another type for a value. *)

val is_block : t -> bool
(** Whether the value is a pointer. *)

external is_int : t -> bool = "%obj_is_int"
(** Whether the value is an immediate. *)

external tag : t -> int = "caml_obj_tag" [@@noalloc]
(** The tag of a block, or {!int_tag}. *)

external size : t -> int = "%obj_size"
(** The number of words in a block. *)

external reachable_words : t -> int = "caml_obj_reachable_words"
(** The words in the heap, headers included, that the value leads to. *)

external field : t -> int -> t = "%obj_field"
(** Reads a field. *)

external set_field : t -> int -> t -> unit = "%obj_set_field"
(** Writes a field. *)

val double_field : t -> int -> float
(** Reads a field of a block of floats. *)

val set_double_field : t -> int -> float -> unit
(** Writes a field of a block of floats. *)

external raw_field : t -> int -> raw_data = "caml_obj_raw_field"
(** Reads the bits of a field. *)

external set_raw_field : t -> int -> raw_data -> unit = "caml_obj_set_raw_field"
(** Writes the bits of a field, unknown to the collector. *)

external new_block : int -> int -> t = "caml_obj_block"
(** [new_block tag size] allocates a block. *)

external dup : t -> t = "caml_obj_dup"
(** A shallow copy. *)

external add_offset : t -> int32 -> t = "caml_obj_add_offset"
(** Moves a pointer by some bytes. *)

external with_tag : int -> t -> t = "caml_obj_with_tag"
(** A shallow copy with another tag. *)

val first_non_constant_constructor_tag : int
(** The lowest tag of a constructor with arguments. *)

val last_non_constant_constructor_tag : int
(** The highest tag of a constructor with arguments. *)

val forcing_tag : int
(** A lazy value that is being computed. *)

val cont_tag : int
(** A continuation. *)

val lazy_tag : int
(** A lazy value that has not been forced. *)

val closure_tag : int
(** A function. *)

val object_tag : int
(** An object, or the constructor of an extensible type. *)

val infix_tag : int
(** A function inside a block of mutually recursive ones. *)

val forward_tag : int
(** A lazy value that has been computed. *)

val no_scan_tag : int
(** The collector does not look inside blocks with this tag or a higher one. *)

val abstract_tag : int
(** Raw data. *)

val string_tag : int
(** A string or bytes. *)

val double_tag : int
(** A boxed float. *)

val double_array_tag : int
(** An array or record of unboxed floats. *)

val custom_tag : int
(** Raw data with its own comparison, hash and finaliser. *)

val int_tag : int
(** What {!tag} gives for an immediate. *)

val out_of_heap_tag : int
(** What {!tag} gives for a null pointer. *)

val unaligned_tag : int
(** What {!tag} gives for a misaligned pointer. *)

(** The constructors of exceptions and other extensible types. *)
module Extension_constructor : sig
  type t = extension_constructor

  val of_val : 'a -> t
  (** The constructor of a value. Raises [Invalid_argument] if the type is not extensible. *)

  val name : t -> string
  (** Its full name. *)

  val id : t -> int
  (** A number that no other constructor has. *)
end

(** Untyped ephemerons: data that is kept only while all the keys are alive. A bad index raises
    [Invalid_argument]. *)
module Ephemeron : sig
  type obj_t = t

  type t

  val create : int -> t
  (** An empty ephemeron with this many keys. *)

  val length : t -> int
  (** The number of keys. *)

  val get_key : t -> int -> obj_t option
  (** A key, if it is set and alive. *)

  val get_key_copy : t -> int -> obj_t option
  (** A shallow copy of a key, which does not keep it alive. *)

  val set_key : t -> int -> obj_t -> unit
  (** Sets a key. *)

  val unset_key : t -> int -> unit
  (** Empties a key. *)

  val check_key : t -> int -> bool
  (** Whether a key is set and alive. *)

  val blit_key : t -> int -> t -> int -> int -> unit
  (** [blit_key src i dst j len] copies keys. *)

  val get_data : t -> obj_t option
  (** The data, if it is still there. *)

  val get_data_copy : t -> obj_t option
  (** A shallow copy of the data. *)

  val set_data : t -> obj_t -> unit
  (** Sets the data. *)

  val unset_data : t -> unit
  (** Empties the data. *)

  val check_data : t -> bool
  (** Whether the data is still there. *)

  val blit_data : t -> t -> unit
  (** Copies the data of the first ephemeron to the second. *)

  val max_ephe_length : int
  (** The most keys that an ephemeron can have. *)
end
