(** Arrays that grow and shrink at their end. Changing the length during a traversal raises
    [Invalid_argument]. *)

[@@@alert unsynchronized_access
  "Unsynchronized accesses to dynamic arrays are a programming error."]

type !'a t

val create : unit -> 'a t
(** An empty array. *)

val make : int -> 'a -> 'a t
(** So many copies of one value. Raises [Invalid_argument] on a bad length. *)

val init : int -> (int -> 'a) -> 'a t
(** The results of a function on 0, 1, ... up to the length given, computed in that order. *)

val get : 'a t -> int -> 'a
(** The element at an index from 0. Raises [Invalid_argument] if out of bounds. *)

val set : 'a t -> int -> 'a -> unit
(** Replaces the element at an index. Raises [Invalid_argument] if out of bounds. *)

val length : 'a t -> int
(** The number of elements. *)

val is_empty : 'a t -> bool
(** Are there no elements? *)

val get_last : 'a t -> 'a
(** The last element. Raises [Invalid_argument] if there is none. *)

val find_last : 'a t -> 'a option
(** The last element, if any. *)

val copy : 'a t -> 'a t
(** A shallow copy. *)

val add_last : 'a t -> 'a -> unit
(** Appends an element, in amortised constant time. *)

val append_array : 'a t -> 'a array -> unit
(** Appends the elements of an array. *)

val append_list : 'a t -> 'a list -> unit
(** Appends the elements of a list. *)

val append : 'a t -> 'a t -> unit
(** Appends the elements of the second array, which must not be the first. *)

val append_seq : 'a t -> 'a Seq.t -> unit
(** Appends the elements of a sequence. *)

val append_iter : 'a t -> (('a -> unit) -> 'x -> unit) -> 'x -> unit
(** Appends the elements that an iterator finds in a container. *)

val blit : src:'a t -> src_pos:int -> dst:'a t -> dst_pos:int -> len:int -> unit
(** Copies a slice, extending [dst] if it runs past the end. [dst_pos] must leave no gap. *)

val pop_last_opt : 'a t -> 'a option
(** Removes and returns the last element, if any. *)

val pop_last : 'a t -> 'a
(** Removes and returns the last element. Raises [Not_found]. *)

val remove_last : 'a t -> unit
(** Removes the last element, if any. *)

val truncate : 'a t -> int -> unit
(** Keeps at most so many elements. *)

val clear : 'a t -> unit
(** Removes every element. *)

val iter : ('a -> unit) -> 'a t -> unit
(** Calls a function on each element, first to last. *)

val iteri : (int -> 'a -> unit) -> 'a t -> unit
(** As {!iter}, also passing the index. *)

val map : ('a -> 'b) -> 'a t -> 'b t
(** The images of the elements, computed first to last. *)

val mapi : (int -> 'a -> 'b) -> 'a t -> 'b t
(** As {!map}, also passing the index. *)

val fold_left : ('acc -> 'a -> 'acc) -> 'acc -> 'a t -> 'acc
(** Accumulates over the elements from first to last. *)

val fold_right : ('a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
(** Accumulates over the elements from last to first. *)

val filter : ('a -> bool) -> 'a t -> 'a t
(** The elements that pass, in their order. *)

val filter_map : ('a -> 'b option) -> 'a t -> 'b t
(** The images of the elements, leaving out each [None]. *)

val exists : ('a -> bool) -> 'a t -> bool
(** Does some element pass? Stops at the first that does. *)

val for_all : ('a -> bool) -> 'a t -> bool
(** Do all elements pass? Stops at the first that fails. *)

val exists2 : ('a -> 'b -> bool) -> 'a t -> 'b t -> bool
(** As {!exists}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val for_all2 : ('a -> 'b -> bool) -> 'a t -> 'b t -> bool
(** As {!for_all}, in lockstep. Raises [Invalid_argument] if the lengths differ. *)

val mem : 'a -> 'a t -> bool
(** Does some element compare equal to the value? *)

val memq : 'a -> 'a t -> bool
(** As {!mem}, by physical equality. *)

val find_opt : ('a -> bool) -> 'a t -> 'a option
(** The first element that passes, if any. *)

val find_index : ('a -> bool) -> 'a t -> int option
(** The index of the first element that passes, if any. *)

val find_map : ('a -> 'b option) -> 'a t -> 'b option
(** The first image that is not [None]. *)

val find_mapi : (int -> 'a -> 'b option) -> 'a t -> 'b option
(** As {!find_map}, also passing the index. *)

val equal : ('a -> 'a -> bool) -> 'a t -> 'a t -> bool
(** Same length, and equal elements at each position? *)

val compare : ('a -> 'a -> int) -> 'a t -> 'a t -> int
(** Orders by length first, then lexicographically. *)

val of_array : 'a array -> 'a t
(** Copies an ordinary array. *)

val to_array : 'a t -> 'a array
(** A copy as an ordinary array. *)

val of_list : 'a list -> 'a t
(** Collects the elements of a list. *)

val to_list : 'a t -> 'a list
(** The elements in order, as a list. *)

val of_seq : 'a Seq.t -> 'a t
(** Collects the elements of a finite sequence. *)

val to_seq : 'a t -> 'a Seq.t
(** The elements in order, on demand. *)

val to_seq_reentrant : 'a t -> 'a Seq.t
(** As {!to_seq}, but tolerates changes of length. *)

val to_seq_rev : 'a t -> 'a Seq.t
(** As {!to_seq}, from last to first. *)

val to_seq_rev_reentrant : 'a t -> 'a Seq.t
(** As {!to_seq_rev}, but skips the elements that were removed meanwhile. *)

val capacity : 'a t -> int
(** How many elements fit without reallocation. *)

val ensure_capacity : 'a t -> int -> unit
(** Makes room for so many elements in all. *)

val ensure_extra_capacity : 'a t -> int -> unit
(** Makes room for so many more elements. *)

val fit_capacity : 'a t -> unit
(** Gives back all unused room. *)

val set_capacity : 'a t -> int -> unit
(** Reallocates to an exact capacity, dropping the elements that do not fit. *)

val reset : 'a t -> unit
(** Removes every element and gives back the room. *)

val unsafe_to_iarray : capacity:int -> ('a t -> unit) -> 'a iarray
(** What a function puts into a fresh array, which no other domain may touch meanwhile. *)
