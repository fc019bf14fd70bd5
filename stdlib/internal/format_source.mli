(** Writes a format back as a format string. *)

open CamlinternalFormatBasics

val int_letter : int_conv -> char
(** The letter of an integer conversion. *)

val to_string : ('a, 'b, 'c, 'd, 'e, 'f) fmt -> string
(** A string that parses to an equivalent format. *)

val unskip :
  ('a, 'b, 'c, 'd, 'y, 'x) ignored -> ('x, 'b, 'c, 'y, 'e, 'f) fmt -> (_, _, _, _, _, _) fmt
(** Puts before a format the conversion that a [%_] one skips. The caller answers for the types. *)
