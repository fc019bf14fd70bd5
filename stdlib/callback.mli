(** Names under which C code can find OCaml values. *)

val register : string -> 'a -> unit
(** Makes a value available to [caml_named_value]. *)

val register_exception : string -> exn -> unit
(** Registers the constructor of an exception, so that C can raise it. *)
