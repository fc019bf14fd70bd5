(** Mutable last-in, first-out stacks. *)

[@@@alert unsynchronized_access "Unsynchronized accesses to stacks are a programming error."]

type !'a t

exception Empty

val create : unit -> 'a t
(** An empty stack. *)

val push : 'a -> 'a t -> unit
(** Puts an element on top. *)

val pop : 'a t -> 'a
(** Removes and returns the top element. Raises {!Empty}. *)

val pop_opt : 'a t -> 'a option
(** As {!pop}, returning an option. *)

val drop : 'a t -> unit
(** Removes the top element. Raises {!Empty}. *)

val top : 'a t -> 'a
(** The top element. Raises {!Empty}. *)

val top_opt : 'a t -> 'a option
(** As {!top}, returning an option. *)

val clear : 'a t -> unit
(** Removes every element. *)

val copy : 'a t -> 'a t
(** A shallow copy. *)

val is_empty : 'a t -> bool
(** Are there no elements? *)

val length : 'a t -> int
(** The number of elements. *)

val iter : ('a -> unit) -> 'a t -> unit
(** Calls a function on each element, from the top down. *)

val fold : ('acc -> 'a -> 'acc) -> 'acc -> 'a t -> 'acc
(** Accumulates over the elements, from the top down. *)

val to_seq : 'a t -> 'a Seq.t
(** The present elements, from the top down. *)

val add_seq : 'a t -> 'a Seq.t -> unit
(** Pushes each element of a sequence in turn. *)

val of_seq : 'a Seq.t -> 'a t
(** Collects the elements of a finite sequence. *)
