(** Locks. Locking one twice, or unlocking one that is not held, raises [Sys_error]. *)

type t

val create : unit -> t
(** A new, free lock. *)

val lock : t -> unit
(** Takes the lock, waiting until it is free. *)

val try_lock : t -> bool
(** Takes the lock if it is free, and tells whether it did. *)

val unlock : t -> unit
(** Frees the lock. *)

val protect : t -> (unit -> 'a) -> 'a
(** Runs the function with the lock held, and frees it whatever happens. *)
