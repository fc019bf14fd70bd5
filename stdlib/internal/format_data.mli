(** The conversions that turn arguments into text, the same way for every destination. *)

open CamlinternalFormatBasics

(** The text of a conversion, and the format and arguments that follow it. *)
type ('b, 'c, 'e, 'f) converted =
  | Converted :
      string * ('a, 'b, 'c, 'd, 'e, 'f) fmt * 'a Stdlib__Format_args.t
      -> ('b, 'c, 'e, 'f) converted

val convert : ('a, 'b, 'c, 'd, 'e, 'f) fmt -> 'a Stdlib__Format_args.t -> ('b, 'c, 'e, 'f) converted
(** Performs the conversion at the head of a format. Raises [Invalid_argument] if it is one that
    only scanning has. Printers, flushes, substitutions and [@] indications are the caller's job. *)

val hint_source : formatting_lit -> string
(** An [@] indication as it was written, which is how [Printf] prints it. *)
