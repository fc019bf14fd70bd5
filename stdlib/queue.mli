(** Mutable first-in, first-out queues. *)

[@@@alert unsynchronized_access "Unsynchronized accesses to queues are a programming error."]

type !'a t

exception Empty

val create : unit -> 'a t
(** An empty queue. *)

val add : 'a -> 'a t -> unit
(** Puts an element at the back. *)

val push : 'a -> 'a t -> unit
(** Another name for {!add}. *)

val take : 'a t -> 'a
(** Removes and returns the front element. Raises {!Empty}. *)

val take_opt : 'a t -> 'a option
(** As {!take}, returning an option. *)

val pop : 'a t -> 'a
(** Another name for {!take}. *)

val peek : 'a t -> 'a
(** The front element. Raises {!Empty}. *)

val peek_opt : 'a t -> 'a option
(** As {!peek}, returning an option. *)

val top : 'a t -> 'a
(** Another name for {!peek}. *)

val drop : 'a t -> unit
(** Removes the front element. Raises {!Empty}. *)

val clear : 'a t -> unit
(** Removes every element. *)

val copy : 'a t -> 'a t
(** A shallow copy. *)

val is_empty : 'a t -> bool
(** Are there no elements? *)

val length : 'a t -> int
(** The number of elements. *)

val iter : ('a -> unit) -> 'a t -> unit
(** Calls a function on each element, first to last. *)

val fold : ('acc -> 'a -> 'acc) -> 'acc -> 'a t -> 'acc
(** Accumulates over the elements from front to back. *)

val transfer : 'a t -> 'a t -> unit
(** Moves all of the first queue to the back of the second, in constant time. *)

val to_seq : 'a t -> 'a Seq.t
(** The elements in order, on demand. *)

val add_seq : 'a t -> 'a Seq.t -> unit
(** Adds each element of a sequence in turn. *)

val of_seq : 'a Seq.t -> 'a t
(** Collects the elements of a finite sequence. *)
