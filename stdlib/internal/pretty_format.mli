(** Runs format strings, with their [@] indications, on a formatter. *)

open CamlinternalFormatBasics

type formatter := Stdlib__Pretty_state.t

(** What [%a] printers take and return. *)
type (_, _) printers = Printing : (formatter, unit) printers | Returning : (unit, string) printers

val print :
  ('b, 'c) printers ->
  formatter ->
  ('a, 'b, 'c, 'd, 'e, 'f) fmt ->
  'a Stdlib__Format_args.t ->
  'f Stdlib__Format_args.t
(** Prints a format, and returns the arguments that it did not need. *)

val to_string :
  ('b, 'c) printers -> ('a, 'b, 'c, 'd, 'e, 'f) fmt -> 'a Stdlib__Format_args.t -> string
(** Prints a format on a new formatter. *)

val reflow : ('a, 'b, 'c, 'd, 'e, 'f) fmt -> ('a, 'b, 'c, 'd, 'e, 'f) fmt
(** Turns the spaces and newlines of a format's literal text into breaks. *)
