(** Waiting until data guarded by a mutex changes. *)

type t

val create : unit -> t
(** A new condition. *)

val wait : t -> Mutex.t -> unit
(** Frees the mutex, sleeps until woken, and takes it again. It may wake for no reason. *)

val signal : t -> unit
(** Wakes one waiter, if there is any. *)

val broadcast : t -> unit
(** Wakes all the waiters. *)
