(** System threads. Those of one domain take turns to run OCaml code. *)

type t

(** [create f x] runs [f x] on a new thread. *)
val create : ('a -> 'b) -> 'a -> t

(** The calling thread. *)
val self : unit -> t

(** A number that no other thread has. *)
val id : t -> int

(** Names the calling thread, for debuggers and process listings. *)
val set_current_thread_name : string -> unit

(** Ends the thread that raises it, quietly. *)
exception Exit

(** Raises [Exit]. *)
val exit : unit -> unit
[@@ocaml.deprecated "Raise Thread.Exit."]

(** Sleeps for that many seconds. *)
val delay : float -> unit

(** Waits until the thread has ended. *)
val join : t -> unit

(** Lets the waiting threads run first. *)
val yield : unit -> unit

(** Whether the descriptor became readable within that many seconds. *)
val wait_timed_read : Unix.file_descr -> float -> bool
[@@ocaml.deprecated "Use Unix.select."]

(** Whether the descriptor became writable within that many seconds. *)
val wait_timed_write : Unix.file_descr -> float -> bool
[@@ocaml.deprecated "Use Unix.select."]

(** [Unix.select]. *)
val select :
  Unix.file_descr list ->
  Unix.file_descr list ->
  Unix.file_descr list ->
  float ->
  Unix.file_descr list * Unix.file_descr list * Unix.file_descr list
[@@ocaml.deprecated "Use Unix.select."]

(** [Unix.waitpid] without flags. *)
val wait_pid : int -> int * Unix.process_status
[@@ocaml.deprecated "Use Unix.waitpid."]

(** Changes the signals that the calling thread blocks, and returns those it blocked before. *)
val sigmask : Unix.sigprocmask_command -> int list -> int list

(** Waits for one of the signals, which every thread should block, and returns it. *)
val wait_signal : int list -> int

(** Prints the exception, and its backtrace if one was recorded, on the standard error. *)
val default_uncaught_exception_handler : exn -> unit

(** Sets what a thread calls when an exception ends it. *)
val set_uncaught_exception_handler : (exn -> unit) -> unit
