(** The output side of the pretty-printer: given sized tokens, decides where lines end. *)

open Stdlib__Pretty_state

val print : t -> slot -> int -> unit
(** [print state token size] lays out a token that has left the queue. *)

val new_line : t -> unit
(** Ends the line on the device, with no indentation. *)
