(** Lists that several domains add to. *)

val push : 'a list Atomic.t -> 'a -> unit
(** Adds an element at the front. *)
