(** The unit that is linked last: it ends the program as {!Stdlib.exit} would. *)
