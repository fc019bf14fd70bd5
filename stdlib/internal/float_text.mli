(** Floats as text, in the styles of format strings. *)

val default_precision : CamlinternalFormatBasics.float_conv -> int
(** The precision of a conversion that gives none. *)

val convert : CamlinternalFormatBasics.float_conv -> precision:int -> float -> string
(** Writes a float. For hexadecimal, a negative precision means all the digits needed; elsewhere
    its sign is ignored. *)
