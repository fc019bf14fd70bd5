(** Immutable arrays. *)

type +'a t = 'a iarray

external length : 'a iarray -> int = "%array_length"
(** The number of elements. *)

external get : 'a iarray -> int -> 'a = "%array_safe_get"
(** The element at an index from 0. Raises [Invalid_argument] if out of bounds. *)

val init : int -> (int -> 'a) -> 'a iarray
(** The results of a function on 0, 1, ... up to the length given, computed in that order. *)

val append : 'a iarray -> 'a iarray -> 'a iarray
(** The elements of the first, then those of the second. *)

val concat : 'a iarray list -> 'a iarray
(** The elements of all the parts, in order. *)

val sub : 'a iarray -> pos:int -> len:int -> 'a iarray
(** A copy of the slice with a start and a length. Raises [Invalid_argument] if out of bounds. *)

val to_list : 'a iarray -> 'a list
(** The elements in order, as a list. *)

val of_list : 'a list -> 'a iarray
(** Collects the elements of a list. *)

val to_array : 'a iarray -> 'a array
(** A mutable copy. *)

val of_array : 'a array -> 'a iarray
(** An immutable copy. *)

val equal : ('a -> 'a -> bool) -> 'a iarray -> 'a iarray -> bool
(** Same length, and equal elements at each position? *)

val compare : ('a -> 'a -> int) -> 'a iarray -> 'a iarray -> int
(** Orders by length first, then lexicographically. *)

val iter : ('a -> unit) -> 'a iarray -> unit
(** Calls a function on each element, first to last. *)

val iteri : (int -> 'a -> unit) -> 'a iarray -> unit
(** As {!iter}, also passing the index. *)

val map : ('a -> 'b) -> 'a iarray -> 'b iarray
(** The images of the elements, computed first to last. *)

val mapi : (int -> 'a -> 'b) -> 'a iarray -> 'b iarray
(** As {!map}, also passing the index. *)

val fold_left : ('a -> 'b -> 'a) -> 'a -> 'b iarray -> 'a
(** Accumulates over the elements from first to last. *)

val fold_left_map : ('a -> 'b -> 'a * 'c) -> 'a -> 'b iarray -> 'a * 'c iarray
(** A {!map} that threads an accumulator from first to last. *)

val fold_right : ('b -> 'a -> 'a) -> 'b iarray -> 'a -> 'a
(** Accumulates over the elements from last to first. *)

val iter2 : ('a -> 'b -> unit) -> 'a iarray -> 'b iarray -> unit
(** As {!iter}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val map2 : ('a -> 'b -> 'c) -> 'a iarray -> 'b iarray -> 'c iarray
(** As {!map}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val for_all : ('a -> bool) -> 'a iarray -> bool
(** Do all elements pass? Stops at the first that fails. *)

val exists : ('a -> bool) -> 'a iarray -> bool
(** Does some element pass? Stops at the first that does. *)

val for_all2 : ('a -> 'b -> bool) -> 'a iarray -> 'b iarray -> bool
(** As {!for_all}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val exists2 : ('a -> 'b -> bool) -> 'a iarray -> 'b iarray -> bool
(** As {!exists}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val mem : 'a -> 'a iarray -> bool
(** Does some element compare equal to the value? *)

val memq : 'a -> 'a iarray -> bool
(** As {!mem}, by physical equality. *)

val find_opt : ('a -> bool) -> 'a iarray -> 'a option
(** The first element that passes, if any. *)

val find_index : ('a -> bool) -> 'a iarray -> int option
(** The index of the first element that passes, if any. *)

val find_map : ('a -> 'b option) -> 'a iarray -> 'b option
(** The first image that is not [None]. *)

val find_mapi : (int -> 'a -> 'b option) -> 'a iarray -> 'b option
(** As {!find_map}, also passing the index. *)

val split : ('a * 'b) iarray -> 'a iarray * 'b iarray
(** The first components and the second components. *)

val combine : 'a iarray -> 'b iarray -> ('a * 'b) iarray
(** Pairs up elements by position. Raises [Invalid_argument] if the lengths differ. *)

val sort : ('a -> 'a -> int) -> 'a iarray -> 'a iarray
(** A sorted copy. Equal elements may change order. *)

val stable_sort : ('a -> 'a -> int) -> 'a iarray -> 'a iarray
(** A sorted copy. Equal elements keep their order. *)

val fast_sort : ('a -> 'a -> int) -> 'a iarray -> 'a iarray
(** The faster of the two sorts: {!stable_sort}. *)

val to_seq : 'a iarray -> 'a Seq.t
(** The elements in order, on demand. *)

val to_seqi : 'a iarray -> (int * 'a) Seq.t
(** As {!to_seq}, with their indices. *)

val of_seq : 'a Seq.t -> 'a iarray
(** Collects the elements of a finite sequence. *)

external unsafe_get : 'a iarray -> int -> 'a = "%array_unsafe_get"
(** As {!get}, with no bounds check. *)
