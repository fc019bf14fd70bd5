(** Arrays of unboxed floats: [Float.Array]. *)

type t = floatarray

val length : t -> int
(** The number of elements. *)

val get : t -> int -> float
(** The element at an index from 0. Raises [Invalid_argument] if out of bounds. *)

val set : t -> int -> float -> unit
(** Replaces the element at an index. Raises [Invalid_argument] if out of bounds. *)

val make : int -> float -> t
(** So many copies of one value. Raises [Invalid_argument] on a bad length. *)

val create : int -> t
(** An array of floats with arbitrary contents. *)

val init : int -> (int -> float) -> t
(** The results of a function on 0, 1, ... up to the length given, computed in that order. *)

val make_matrix : int -> int -> float -> t array
(** So many separate rows, each of so many copies of one value. *)

val init_matrix : int -> int -> (int -> int -> float) -> t array
(** A matrix whose cells are computed from their row and column, row by row. *)

val append : t -> t -> t
(** The elements of the first, then those of the second. *)

val concat : t list -> t
(** The elements of all the parts, in order. *)

val sub : t -> int -> int -> t
(** A copy of the slice with a start and a length. Raises [Invalid_argument] if out of bounds. *)

val copy : t -> t
(** A shallow copy. *)

val fill : t -> int -> int -> float -> unit
(** Writes one value over the slice with a start and a length. *)

val blit : t -> int -> t -> int -> int -> unit
(** Copies from a source and position to a target and position, for a length; they may overlap. *)

val to_list : t -> float list
(** The elements in order, as a list. *)

val of_list : float list -> t
(** Collects the elements of a list. *)

val equal : (float -> float -> bool) -> t -> t -> bool
(** Same length, and equal elements at each position? *)

val compare : (float -> float -> int) -> t -> t -> int
(** Orders by length first, then lexicographically. *)

val iter : (float -> unit) -> t -> unit
(** Calls a function on each element, first to last. *)

val iteri : (int -> float -> unit) -> t -> unit
(** As {!iter}, also passing the index. *)

val map : (float -> float) -> t -> t
(** The images of the elements, computed first to last. *)

val map_inplace : (float -> float) -> t -> unit
(** Replaces each element by its image. *)

val mapi : (int -> float -> float) -> t -> t
(** As {!map}, also passing the index. *)

val mapi_inplace : (int -> float -> float) -> t -> unit
(** As {!map_inplace}, also passing the index. *)

val fold_left : ('acc -> float -> 'acc) -> 'acc -> t -> 'acc
(** Accumulates over the elements from first to last. *)

val fold_right : (float -> 'acc -> 'acc) -> t -> 'acc -> 'acc
(** Accumulates over the elements from last to first. *)

val iter2 : (float -> float -> unit) -> t -> t -> unit
(** As {!iter}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val map2 : (float -> float -> float) -> t -> t -> t
(** As {!map}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val for_all : (float -> bool) -> t -> bool
(** Do all elements pass? Stops at the first that fails. *)

val exists : (float -> bool) -> t -> bool
(** Does some element pass? Stops at the first that does. *)

val mem : float -> t -> bool
(** Does some element compare equal to the value? *)

val mem_ieee : float -> t -> bool
(** As {!mem}, by IEEE equality, under which NaN is never found. *)

val find_opt : (float -> bool) -> t -> float option
(** The first element that passes, if any. *)

val find_index : (float -> bool) -> t -> int option
(** The index of the first element that passes, if any. *)

val find_map : (float -> 'a option) -> t -> 'a option
(** The first image that is not [None]. *)

val find_mapi : (int -> float -> 'a option) -> t -> 'a option
(** As {!find_map}, also passing the index. *)

val sort : (float -> float -> int) -> t -> unit
(** Sorts in place and in constant space. Equal elements may change order. *)

val stable_sort : (float -> float -> int) -> t -> unit
(** Sorts in place, using a temporary copy. Equal elements keep their order. *)

val fast_sort : (float -> float -> int) -> t -> unit
(** The faster of the two sorts: {!stable_sort}. *)

val shuffle : rand:(int -> int) -> t -> unit
(** Permutes in place. [rand n] must draw uniformly from 0 to [n - 1]. *)

val to_seq : t -> float Seq.t
(** The elements in order, on demand. *)

val to_seqi : t -> (int * float) Seq.t
(** As {!to_seq}, with their indices. *)

val of_seq : float Seq.t -> t
(** Collects the elements of a finite sequence. *)

val map_to_array : (float -> 'a) -> t -> 'a array
(** As {!map}, into an ordinary array. *)

val map_from_array : ('a -> float) -> 'a array -> t
(** As {!map}, from an ordinary array. *)

external unsafe_get : t -> int -> float = "%floatarray_unsafe_get"
(** As {!get}, with no bounds check. *)

external unsafe_set : t -> int -> float -> unit = "%floatarray_unsafe_set"
(** As {!set}, with no bounds check. *)
