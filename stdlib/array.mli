(** Mutable arrays of a fixed length. *)

type 'a t = 'a array

external length : 'a array -> int = "%array_length"
(** The number of elements. *)

external get : 'a array -> int -> 'a = "%array_safe_get"
(** The element at an index from 0. Raises [Invalid_argument] if out of bounds. *)

external set : 'a array -> int -> 'a -> unit = "%array_safe_set"
(** Replaces the element at an index. Raises [Invalid_argument] if out of bounds. *)

external make : int -> 'a -> 'a array = "caml_array_make"
(** So many copies of one value. Raises [Invalid_argument] on a bad length. *)

external create_float : int -> float array = "caml_array_create_float"
(** An array of floats with arbitrary contents. *)

val init : int -> (int -> 'a) -> 'a array
(** The results of a function on 0, 1, ... up to the length given, computed in that order. *)

val make_matrix : int -> int -> 'a -> 'a array array
(** So many separate rows, each of so many copies of one value. *)

val init_matrix : int -> int -> (int -> int -> 'a) -> 'a array array
(** A matrix whose cells are computed from their row and column, row by row. *)

val append : 'a array -> 'a array -> 'a array
(** The elements of the first, then those of the second. *)

val concat : 'a array list -> 'a array
(** The elements of all the parts, in order. *)

val sub : 'a array -> int -> int -> 'a array
(** A copy of the slice with a start and a length. Raises [Invalid_argument] if out of bounds. *)

val copy : 'a array -> 'a array
(** A shallow copy. *)

val fill : 'a array -> int -> int -> 'a -> unit
(** Writes one value over the slice with a start and a length. *)

val blit : 'a array -> int -> 'a array -> int -> int -> unit
(** Copies from a source and position to a target and position, for a length; they may overlap. *)

val to_list : 'a array -> 'a list
(** The elements in order, as a list. *)

val of_list : 'a list -> 'a array
(** Collects the elements of a list. *)

val equal : ('a -> 'a -> bool) -> 'a array -> 'a array -> bool
(** Same length, and equal elements at each position? *)

val compare : ('a -> 'a -> int) -> 'a array -> 'a array -> int
(** Orders by length first, then lexicographically. *)

val iter : ('a -> unit) -> 'a array -> unit
(** Calls a function on each element, first to last. *)

val iteri : (int -> 'a -> unit) -> 'a array -> unit
(** As {!iter}, also passing the index. *)

val map : ('a -> 'b) -> 'a array -> 'b array
(** The images of the elements, computed first to last. *)

val map_inplace : ('a -> 'a) -> 'a array -> unit
(** Replaces each element by its image. *)

val mapi : (int -> 'a -> 'b) -> 'a array -> 'b array
(** As {!map}, also passing the index. *)

val mapi_inplace : (int -> 'a -> 'a) -> 'a array -> unit
(** As {!map_inplace}, also passing the index. *)

val fold_left : ('acc -> 'a -> 'acc) -> 'acc -> 'a array -> 'acc
(** Accumulates over the elements from first to last. *)

val fold_left_map : ('acc -> 'a -> 'acc * 'b) -> 'acc -> 'a array -> 'acc * 'b array
(** A {!map} that threads an accumulator from first to last. *)

val fold_right : ('a -> 'acc -> 'acc) -> 'a array -> 'acc -> 'acc
(** Accumulates over the elements from last to first. *)

val iter2 : ('a -> 'b -> unit) -> 'a array -> 'b array -> unit
(** As {!iter}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val map2 : ('a -> 'b -> 'c) -> 'a array -> 'b array -> 'c array
(** As {!map}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val for_all : ('a -> bool) -> 'a array -> bool
(** Do all elements pass? Stops at the first that fails. *)

val exists : ('a -> bool) -> 'a array -> bool
(** Does some element pass? Stops at the first that does. *)

val for_all2 : ('a -> 'b -> bool) -> 'a array -> 'b array -> bool
(** As {!for_all}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val exists2 : ('a -> 'b -> bool) -> 'a array -> 'b array -> bool
(** As {!exists}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val mem : 'a -> 'a array -> bool
(** Does some element compare equal to the value? *)

val memq : 'a -> 'a array -> bool
(** As {!mem}, by physical equality. *)

val find_opt : ('a -> bool) -> 'a array -> 'a option
(** The first element that passes, if any. *)

val find_index : ('a -> bool) -> 'a array -> int option
(** The index of the first element that passes, if any. *)

val find_map : ('a -> 'b option) -> 'a array -> 'b option
(** The first image that is not [None]. *)

val find_mapi : (int -> 'a -> 'b option) -> 'a array -> 'b option
(** As {!find_map}, also passing the index. *)

val split : ('a * 'b) array -> 'a array * 'b array
(** The first components and the second components. *)

val combine : 'a array -> 'b array -> ('a * 'b) array
(** Pairs up elements by position. Raises [Invalid_argument] if the lengths differ. *)

val sort : ('a -> 'a -> int) -> 'a array -> unit
(** Sorts in place and in constant space. Equal elements may change order. *)

val stable_sort : ('a -> 'a -> int) -> 'a array -> unit
(** Sorts in place, using a temporary copy. Equal elements keep their order. *)

val fast_sort : ('a -> 'a -> int) -> 'a array -> unit
(** The faster of the two sorts: {!stable_sort}. *)

val shuffle : rand:(int -> int) -> 'a array -> unit
(** Permutes in place. [rand n] must draw uniformly from 0 to [n - 1]. *)

val to_seq : 'a array -> 'a Seq.t
(** The elements in order, on demand. *)

val to_seqi : 'a array -> (int * 'a) Seq.t
(** As {!to_seq}, with their indices. *)

val of_seq : 'a Seq.t -> 'a array
(** Collects the elements of a finite sequence. *)

external unsafe_get : 'a array -> int -> 'a = "%array_unsafe_get"
(** As {!get}, with no bounds check. *)

external unsafe_set : 'a array -> int -> 'a -> unit = "%array_unsafe_set"
(** As {!set}, with no bounds check. *)

module Floatarray : sig
  external create : int -> floatarray = "caml_floatarray_create"
  (** An array of floats with arbitrary contents. *)

  external length : floatarray -> int = "%floatarray_length"
  (** The number of elements. *)

  external get : floatarray -> int -> float = "%floatarray_safe_get"
  (** The element at an index from 0. Raises [Invalid_argument] if out of bounds. *)

  external set : floatarray -> int -> float -> unit = "%floatarray_safe_set"
  (** Replaces the element at an index. Raises [Invalid_argument] if out of bounds. *)

  external unsafe_get : floatarray -> int -> float = "%floatarray_unsafe_get"
  (** As {!get}, with no bounds check. *)

  external unsafe_set : floatarray -> int -> float -> unit = "%floatarray_unsafe_set"
  (** As {!set}, with no bounds check. *)
end
