(** Using a channel, then closing it whatever happens. *)

val with_in : in_channel -> (in_channel -> 'a) -> 'a
(** Errors in closing are ignored: nothing can be lost. *)

val with_out : out_channel -> (out_channel -> 'a) -> 'a
(** Raises [Sys_error] if the last of the output cannot be written, unless the function raised. *)
