(** Parses format strings that are known only at run time. *)

open CamlinternalFormatBasics

val parse : strict:bool -> string -> ('a, 'b, 'c, 'd, 'e, 'f) fmt
(** The caller must check the result's type before using it. With [strict], flags that a conversion
    has no use for are errors. Raises [Failure]. *)
