(** Cells that several domains can use at once. Their operations are sequentially consistent. *)

type !'a t

val make : 'a -> 'a t
(** A new cell. *)

val make_contended : 'a -> 'a t
(** A new cell that has a cache line to itself. *)

val get : 'a t -> 'a
(** Reads the cell. *)

val set : 'a t -> 'a -> unit
(** Writes the cell. *)

val exchange : 'a t -> 'a -> 'a
(** Writes the cell and returns what it held. *)

val compare_and_set : 'a t -> 'a -> 'a -> bool
(** [compare_and_set cell seen value] writes [value] only if the cell physically holds [seen], and
    tells whether it did. *)

val fetch_and_add : int t -> int -> int
(** Adds to the cell and returns what it held. *)

val incr : int t -> unit
(** Adds one. *)

val decr : int t -> unit
(** Subtracts one. *)

(** The same operations on a record's atomic field. *)
module Loc : sig
  type 'a t = 'a atomic_loc

  external get : 'a t -> 'a = "%atomic_load_loc"
  (** Reads the field. *)

  val set : 'a t -> 'a -> unit
  (** Writes the field. *)

  external exchange : 'a t -> 'a -> 'a = "%atomic_exchange_loc"
  (** Writes the field and returns what it held. *)

  external compare_and_set : 'a t -> 'a -> 'a -> bool = "%atomic_cas_loc"
  (** Writes the field only if it physically holds the value seen. *)

  external fetch_and_add : int t -> int -> int = "%atomic_fetch_add_loc"
  (** Adds to the field and returns what it held. *)

  val incr : int t -> unit
  (** Adds one. *)

  val decr : int t -> unit
  (** Subtracts one. *)
end
