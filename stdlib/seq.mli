(** Sequences computed on demand. Querying one again repeats the computation, unless it is
    memoized. *)

type 'a t = unit -> 'a node and +'a node = Nil | Cons of 'a * 'a t

val is_empty : 'a t -> bool
(** Are there no elements? *)

val uncons : 'a t -> ('a * 'a t) option
(** The first element and the rest, if any. *)

val length : 'a t -> int
(** The number of elements. *)

val iter : ('a -> unit) -> 'a t -> unit
(** Calls a function on each element, first to last. *)

val fold_left : ('acc -> 'a -> 'acc) -> 'acc -> 'a t -> 'acc
(** Accumulates over the elements from first to last. *)

val iteri : (int -> 'a -> unit) -> 'a t -> unit
(** As {!iter}, also passing the index. *)

val fold_lefti : ('acc -> int -> 'a -> 'acc) -> 'acc -> 'a t -> 'acc
(** As {!fold_left}, also passing the index. *)

val for_all : ('a -> bool) -> 'a t -> bool
(** Do all elements pass? Stops at the first that fails. *)

val exists : ('a -> bool) -> 'a t -> bool
(** Does some element pass? Stops at the first that does. *)

val find : ('a -> bool) -> 'a t -> 'a option
(** The first element that passes, if any. *)

val find_index : ('a -> bool) -> 'a t -> int option
(** The index of the first element that passes, if any. *)

val find_map : ('a -> 'b option) -> 'a t -> 'b option
(** The first image that is not [None]. *)

val find_mapi : (int -> 'a -> 'b option) -> 'a t -> 'b option
(** As {!find_map}, also passing the index. *)

val iter2 : ('a -> 'b -> unit) -> 'a t -> 'b t -> unit
(** As {!iter}, in lockstep, until either sequence ends. *)

val fold_left2 : ('acc -> 'a -> 'b -> 'acc) -> 'acc -> 'a t -> 'b t -> 'acc
(** As {!fold_left}, in lockstep, until either sequence ends. *)

val for_all2 : ('a -> 'b -> bool) -> 'a t -> 'b t -> bool
(** As {!for_all}, in lockstep, until either sequence ends. *)

val exists2 : ('a -> 'b -> bool) -> 'a t -> 'b t -> bool
(** As {!exists}, in lockstep, until either sequence ends. *)

val equal : ('a -> 'b -> bool) -> 'a t -> 'b t -> bool
(** Same length, and equal elements at each position? *)

val compare : ('a -> 'b -> int) -> 'a t -> 'b t -> int
(** The lexicographic order that extends an order on elements. *)

val empty : 'a t
(** No elements. *)

val return : 'a -> 'a t
(** Just one element. *)

val cons : 'a -> 'a t -> 'a t
(** An element, then a sequence. *)

val singleton : 'a -> 'a t
(** Just one element. *)

val init : int -> (int -> 'a) -> 'a t
(** The results of a function on 0, 1, ... up to the length given, computed in that order. *)

val unfold : ('b -> ('a * 'b) option) -> 'b -> 'a t
(** The elements that a step function yields from a state, until it returns [None]. *)

val repeat : 'a -> 'a t
(** One value, endlessly. *)

val forever : (unit -> 'a) -> 'a t
(** The results of calling a function again and again. *)

val cycle : 'a t -> 'a t
(** A sequence repeated endlessly; empty if it is empty. *)

val iterate : ('a -> 'a) -> 'a -> 'a t
(** [x], [f x], [f (f x)], and so on. *)

val map : ('a -> 'b) -> 'a t -> 'b t
(** The images of the elements, computed first to last. *)

val mapi : (int -> 'a -> 'b) -> 'a t -> 'b t
(** As {!map}, also passing the index. *)

val filter : ('a -> bool) -> 'a t -> 'a t
(** The elements that pass, in their order. *)

val filteri : (int -> 'a -> bool) -> 'a t -> 'a t
(** As {!filter}, also passing the index. *)

val filter_map : ('a -> 'b option) -> 'a t -> 'b t
(** The images of the elements, leaving out each [None]. *)

val scan : ('b -> 'a -> 'b) -> 'b -> 'a t -> 'b t
(** Every accumulator of {!fold_left}, the initial one included. *)

val take : int -> 'a t -> 'a t
(** At most so many elements from the front. Raises [Invalid_argument] below 0. *)

val drop : int -> 'a t -> 'a t
(** What {!take} leaves. Raises [Invalid_argument] below 0. *)

val take_while : ('a -> bool) -> 'a t -> 'a t
(** The elements before the first that fails. *)

val drop_while : ('a -> bool) -> 'a t -> 'a t
(** The elements from the first that fails on. *)

val group : ('a -> 'a -> bool) -> 'a t -> 'a t t
(** The runs of neighbours that equal the first of their run. Queries its input repeatedly. *)

val memoize : 'a t -> 'a t
(** The same elements, each computed at most once. Not for concurrent use. *)

exception Forced_twice

val once : 'a t -> 'a t
(** The same elements, but a second query of any suffix raises {!Forced_twice}. *)

val transpose : 'a t t -> 'a t t
(** The columns of a matrix, whose rows may be ragged or endless. Queries them repeatedly. *)

val append : 'a t -> 'a t -> 'a t
(** The elements of the first, then those of the second. *)

val concat : 'a t t -> 'a t
(** The elements of all the parts, in order. *)

val flat_map : ('a -> 'b t) -> 'a t -> 'b t
(** The concatenated images of the elements. *)

val concat_map : ('a -> 'b t) -> 'a t -> 'b t
(** Another name for {!flat_map}. *)

val zip : 'a t -> 'b t -> ('a * 'b) t
(** Pairs up elements by position, until either sequence ends. *)

val map2 : ('a -> 'b -> 'c) -> 'a t -> 'b t -> 'c t
(** As {!map}, in lockstep, until either sequence ends. *)

val interleave : 'a t -> 'a t -> 'a t
(** Elements of each in turn, then the rest of the longer. *)

val sorted_merge : ('a -> 'a -> int) -> 'a t -> 'a t -> 'a t
(** Merges two sorted sequences; on a tie the first goes first. *)

val product : 'a t -> 'b t -> ('a * 'b) t
(** Every pair, diagonal by diagonal, so that endless sequences are treated fairly. *)

val map_product : ('a -> 'b -> 'c) -> 'a t -> 'b t -> 'c t
(** The images of the pairs of {!product}. *)

val unzip : ('a * 'b) t -> 'a t * 'b t
(** The first components and the second components; each queries the input. *)

val split : ('a * 'b) t -> 'a t * 'b t
(** Another name for {!unzip}. *)

val partition_map : ('a -> ('b, 'c) Either.t) -> 'a t -> 'b t * 'c t
(** The [Left] images and the [Right] images, each in their order. *)

val partition : ('a -> bool) -> 'a t -> 'a t * 'a t
(** The elements that pass and those that fail, each in their order. *)

val of_dispenser : (unit -> 'a option) -> 'a t
(** What a function returns on successive calls, until [None]. Can be read only once. *)

val to_dispenser : 'a t -> (unit -> 'a option)
(** A function that returns the next element at each call. *)

val ints : int -> int t
(** The integers from one upwards. *)
