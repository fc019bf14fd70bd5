(** [Array], with labelled arguments. *)

type 'a t = 'a array

external length : 'a array -> int = "%array_length"
(** See {!Array.length}. *)

external get : 'a array -> int -> 'a = "%array_safe_get"
(** See {!Array.get}. *)

external set : 'a array -> int -> 'a -> unit = "%array_safe_set"
(** See {!Array.set}. *)

external make : int -> 'a -> 'a array = "caml_array_make"
(** See {!Array.make}. *)

external create_float : int -> float array = "caml_array_create_float"
(** See {!Array.create_float}. *)

val init : int -> f:(int -> 'a) -> 'a array
(** See {!Array.init}. *)

val make_matrix : dimx:int -> dimy:int -> 'a -> 'a array array
(** See {!Array.make_matrix}. *)

val init_matrix : dimx:int -> dimy:int -> f:(int -> int -> 'a) -> 'a array array
(** See {!Array.init_matrix}. *)

val append : 'a array -> 'a array -> 'a array
(** See {!Array.append}. *)

val concat : 'a array list -> 'a array
(** See {!Array.concat}. *)

val sub : 'a array -> pos:int -> len:int -> 'a array
(** See {!Array.sub}. *)

val copy : 'a array -> 'a array
(** See {!Array.copy}. *)

val fill : 'a array -> pos:int -> len:int -> 'a -> unit
(** See {!Array.fill}. *)

val blit : src:'a array -> src_pos:int -> dst:'a array -> dst_pos:int -> len:int -> unit
(** See {!Array.blit}. *)

val to_list : 'a array -> 'a list
(** See {!Array.to_list}. *)

val of_list : 'a list -> 'a array
(** See {!Array.of_list}. *)

val equal : eq:('a -> 'a -> bool) -> 'a array -> 'a array -> bool
(** See {!Array.equal}. *)

val compare : cmp:('a -> 'a -> int) -> 'a array -> 'a array -> int
(** See {!Array.compare}. *)

val iter : f:('a -> unit) -> 'a array -> unit
(** See {!Array.iter}. *)

val iteri : f:(int -> 'a -> unit) -> 'a array -> unit
(** See {!Array.iteri}. *)

val map : f:('a -> 'b) -> 'a array -> 'b array
(** See {!Array.map}. *)

val map_inplace : f:('a -> 'a) -> 'a array -> unit
(** See {!Array.map_inplace}. *)

val mapi : f:(int -> 'a -> 'b) -> 'a array -> 'b array
(** See {!Array.mapi}. *)

val mapi_inplace : f:(int -> 'a -> 'a) -> 'a array -> unit
(** See {!Array.mapi_inplace}. *)

val fold_left : f:('acc -> 'a -> 'acc) -> init:'acc -> 'a array -> 'acc
(** See {!Array.fold_left}. *)

val fold_left_map : f:('acc -> 'a -> 'acc * 'b) -> init:'acc -> 'a array -> 'acc * 'b array
(** See {!Array.fold_left_map}. *)

val fold_right : f:('a -> 'acc -> 'acc) -> 'a array -> init:'acc -> 'acc
(** See {!Array.fold_right}. *)

val iter2 : f:('a -> 'b -> unit) -> 'a array -> 'b array -> unit
(** See {!Array.iter2}. *)

val map2 : f:('a -> 'b -> 'c) -> 'a array -> 'b array -> 'c array
(** See {!Array.map2}. *)

val for_all : f:('a -> bool) -> 'a array -> bool
(** See {!Array.for_all}. *)

val exists : f:('a -> bool) -> 'a array -> bool
(** See {!Array.exists}. *)

val for_all2 : f:('a -> 'b -> bool) -> 'a array -> 'b array -> bool
(** See {!Array.for_all2}. *)

val exists2 : f:('a -> 'b -> bool) -> 'a array -> 'b array -> bool
(** See {!Array.exists2}. *)

val mem : 'a -> set:'a array -> bool
(** See {!Array.mem}. *)

val memq : 'a -> set:'a array -> bool
(** See {!Array.memq}. *)

val find_opt : f:('a -> bool) -> 'a array -> 'a option
(** See {!Array.find_opt}. *)

val find_index : f:('a -> bool) -> 'a array -> int option
(** See {!Array.find_index}. *)

val find_map : f:('a -> 'b option) -> 'a array -> 'b option
(** See {!Array.find_map}. *)

val find_mapi : f:(int -> 'a -> 'b option) -> 'a array -> 'b option
(** See {!Array.find_mapi}. *)

val split : ('a * 'b) array -> 'a array * 'b array
(** See {!Array.split}. *)

val combine : 'a array -> 'b array -> ('a * 'b) array
(** See {!Array.combine}. *)

val sort : cmp:('a -> 'a -> int) -> 'a array -> unit
(** See {!Array.sort}. *)

val stable_sort : cmp:('a -> 'a -> int) -> 'a array -> unit
(** See {!Array.stable_sort}. *)

val fast_sort : cmp:('a -> 'a -> int) -> 'a array -> unit
(** See {!Array.fast_sort}. *)

val shuffle : rand:(int -> int) -> 'a array -> unit
(** See {!Array.shuffle}. *)

val to_seq : 'a array -> 'a Seq.t
(** See {!Array.to_seq}. *)

val to_seqi : 'a array -> (int * 'a) Seq.t
(** See {!Array.to_seqi}. *)

val of_seq : 'a Seq.t -> 'a array
(** See {!Array.of_seq}. *)

external unsafe_get : 'a array -> int -> 'a = "%array_unsafe_get"
(** See {!Array.unsafe_get}. *)

external unsafe_set : 'a array -> int -> 'a -> unit = "%array_unsafe_set"
(** See {!Array.unsafe_set}. *)

module Floatarray : sig
  external create : int -> floatarray = "caml_floatarray_create"
  (** See {!Array.Floatarray.create}. *)

  external length : floatarray -> int = "%floatarray_length"
  (** See {!Array.Floatarray.length}. *)

  external get : floatarray -> int -> float = "%floatarray_safe_get"
  (** See {!Array.Floatarray.get}. *)

  external set : floatarray -> int -> float -> unit = "%floatarray_safe_set"
  (** See {!Array.Floatarray.set}. *)

  external unsafe_get : floatarray -> int -> float = "%floatarray_unsafe_get"
  (** See {!Array.Floatarray.unsafe_get}. *)

  external unsafe_set : floatarray -> int -> float -> unit = "%floatarray_unsafe_set"
  (** See {!Array.Floatarray.unsafe_set}. *)
end
