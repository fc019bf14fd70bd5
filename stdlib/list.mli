(** Immutable linked lists. Only the right folds use stack space that grows with the list. *)

type 'a t = 'a list = [] | (::) of 'a * 'a list

val length : 'a list -> int
(** The number of elements. *)

val compare_lengths : 'a list -> 'b list -> int
(** Compares two lengths, walking no further than the shorter list. *)

val compare_length_with : 'a list -> int -> int
(** Compares the length with a number, walking no further than needed. *)

val is_empty : 'a list -> bool
(** Are there no elements? *)

val cons : 'a -> 'a list -> 'a list
(** [cons x rest] is [x :: rest]. *)

val singleton : 'a -> 'a list
(** Just one element. *)

val hd : 'a list -> 'a
(** The first element. Raises [Failure] on the empty list. *)

val tl : 'a list -> 'a list
(** All but the first element. Raises [Failure] on the empty list. *)

val nth : 'a list -> int -> 'a
(** The element at an index from 0. Raises [Failure] past the end, [Invalid_argument] below 0. *)

val nth_opt : 'a list -> int -> 'a option
(** As {!nth}, but [None] past the end. *)

val rev : 'a list -> 'a list
(** The elements in the opposite order. *)

val init : int -> (int -> 'a) -> 'a list
(** The results of a function on 0, 1, ... up to the length given, computed in that order. *)

val append : 'a list -> 'a list -> 'a list
(** The elements of the first, then those of the second. *)

val rev_append : 'a list -> 'a list -> 'a list
(** The first list reversed, then the second. *)

val concat : 'a list list -> 'a list
(** The elements of all the parts, in order. *)

val flatten : 'a list list -> 'a list
(** Another name for {!concat}. *)

val equal : ('a -> 'a -> bool) -> 'a list -> 'a list -> bool
(** Same length, and equal elements at each position? *)

val compare : ('a -> 'a -> int) -> 'a list -> 'a list -> int
(** The lexicographic order that extends an order on elements. *)

val iter : ('a -> unit) -> 'a list -> unit
(** Calls a function on each element, first to last. *)

val iteri : (int -> 'a -> unit) -> 'a list -> unit
(** As {!iter}, also passing the index. *)

val map : ('a -> 'b) -> 'a list -> 'b list
(** The images of the elements, computed first to last. *)

val mapi : (int -> 'a -> 'b) -> 'a list -> 'b list
(** As {!map}, also passing the index. *)

val rev_map : ('a -> 'b) -> 'a list -> 'b list
(** As {!map}, with the results in the opposite order. *)

val filter_map : ('a -> 'b option) -> 'a list -> 'b list
(** The images of the elements, leaving out each [None]. *)

val concat_map : ('a -> 'b list) -> 'a list -> 'b list
(** The concatenated images of the elements. *)

val fold_left_map : ('acc -> 'a -> 'acc * 'b) -> 'acc -> 'a list -> 'acc * 'b list
(** A {!map} that threads an accumulator from first to last. *)

val fold_left : ('acc -> 'a -> 'acc) -> 'acc -> 'a list -> 'acc
(** Accumulates over the elements from first to last. *)

val fold_right : ('a -> 'acc -> 'acc) -> 'a list -> 'acc -> 'acc
(** Accumulates over the elements from last to first. *)

val iter2 : ('a -> 'b -> unit) -> 'a list -> 'b list -> unit
(** As {!iter}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val map2 : ('a -> 'b -> 'c) -> 'a list -> 'b list -> 'c list
(** As {!map}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val rev_map2 : ('a -> 'b -> 'c) -> 'a list -> 'b list -> 'c list
(** As {!map2}, with the results in the opposite order. *)

val fold_left2 : ('acc -> 'a -> 'b -> 'acc) -> 'acc -> 'a list -> 'b list -> 'acc
(** As {!fold_left}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val fold_right2 : ('a -> 'b -> 'acc -> 'acc) -> 'a list -> 'b list -> 'acc -> 'acc
(** As {!fold_right}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val for_all : ('a -> bool) -> 'a list -> bool
(** Do all elements pass? Stops at the first that fails. *)

val exists : ('a -> bool) -> 'a list -> bool
(** Does some element pass? Stops at the first that does. *)

val for_all2 : ('a -> 'b -> bool) -> 'a list -> 'b list -> bool
(** As {!for_all}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val exists2 : ('a -> 'b -> bool) -> 'a list -> 'b list -> bool
(** As {!exists}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val mem : 'a -> 'a list -> bool
(** Does some element compare equal to the value? *)

val memq : 'a -> 'a list -> bool
(** As {!mem}, by physical equality. *)

val find : ('a -> bool) -> 'a list -> 'a
(** The first element that passes. Raises [Not_found]. *)

val find_opt : ('a -> bool) -> 'a list -> 'a option
(** The first element that passes, if any. *)

val find_index : ('a -> bool) -> 'a list -> int option
(** The index of the first element that passes, if any. *)

val find_map : ('a -> 'b option) -> 'a list -> 'b option
(** The first image that is not [None]. *)

val find_mapi : (int -> 'a -> 'b option) -> 'a list -> 'b option
(** As {!find_map}, also passing the index. *)

val filter : ('a -> bool) -> 'a list -> 'a list
(** The elements that pass, in their order. *)

val find_all : ('a -> bool) -> 'a list -> 'a list
(** Another name for {!filter}. *)

val filteri : (int -> 'a -> bool) -> 'a list -> 'a list
(** As {!filter}, also passing the index. *)

val take : int -> 'a list -> 'a list
(** At most so many elements from the front. *)

val drop : int -> 'a list -> 'a list
(** What {!take} leaves. *)

val take_while : ('a -> bool) -> 'a list -> 'a list
(** The elements before the first that fails. *)

val drop_while : ('a -> bool) -> 'a list -> 'a list
(** The elements from the first that fails on. *)

val partition : ('a -> bool) -> 'a list -> 'a list * 'a list
(** The elements that pass and those that fail, each in their order. *)

val partition_map : ('a -> ('b, 'c) Either.t) -> 'a list -> 'b list * 'c list
(** The [Left] images and the [Right] images, each in their order. *)

val assoc : 'a -> ('a * 'b) list -> 'b
(** The value of the first pair with an equal key. Raises [Not_found]. *)

val assoc_opt : 'a -> ('a * 'b) list -> 'b option
(** As {!assoc}, returning an option. *)

val assq : 'a -> ('a * 'b) list -> 'b
(** As {!assoc}, by physical equality. *)

val assq_opt : 'a -> ('a * 'b) list -> 'b option
(** As {!assq}, returning an option. *)

val mem_assoc : 'a -> ('a * 'b) list -> bool
(** Does some pair have an equal key? *)

val mem_assq : 'a -> ('a * 'b) list -> bool
(** As {!mem_assoc}, by physical equality. *)

val remove_assoc : 'a -> ('a * 'b) list -> ('a * 'b) list
(** The list without the first pair that has an equal key. *)

val remove_assq : 'a -> ('a * 'b) list -> ('a * 'b) list
(** As {!remove_assoc}, by physical equality. *)

val split : ('a * 'b) list -> 'a list * 'b list
(** The first components and the second components. *)

val combine : 'a list -> 'b list -> ('a * 'b) list
(** Pairs up elements by position. Raises [Invalid_argument] if the lengths differ. *)

val sort : ('a -> 'a -> int) -> 'a list -> 'a list
(** Another name for {!stable_sort}. *)

val stable_sort : ('a -> 'a -> int) -> 'a list -> 'a list
(** The elements in increasing order; equal ones keep their order. *)

val fast_sort : ('a -> 'a -> int) -> 'a list -> 'a list
(** Another name for {!stable_sort}. *)

val sort_uniq : ('a -> 'a -> int) -> 'a list -> 'a list
(** As {!sort}, keeping only the first of equal elements. *)

val merge : ('a -> 'a -> int) -> 'a list -> 'a list -> 'a list
(** Merges two sorted lists; on a tie the first list goes first. *)

val to_seq : 'a list -> 'a Seq.t
(** The elements in order, on demand. *)

val of_seq : 'a Seq.t -> 'a list
(** Collects the elements of a finite sequence. *)
