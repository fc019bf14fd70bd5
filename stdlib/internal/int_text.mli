(** Integers as text, in the styles of format strings. *)

val of_int64 : int64 -> string
(** Signed decimal. *)

val convert : CamlinternalFormatBasics.int_conv -> bits:int -> digits:int -> int64 -> string
(** Writes a sign-extended integer of [bits] bits, with at least [digits] digits. *)
