(** The type of a format as plain data, to compare and print at run time. *)

open CamlinternalFormatBasics

type t = argument list

and argument =
  | Simple of simple
  | Format_value of t  (** A format that is shown by its type. *)
  | Substitution of t  (** A format that is run on the arguments after it. *)

and simple =
  | Char
  | String
  | Int
  | Int32
  | Nativeint
  | Int64
  | Float
  | Bool
  | Printer
  | Action
  | Any
  | Reader
  | Ignored_reader

val of_fmtty : ('a, 'b, 'c, 'd, 'e, 'f, 'g, 'h, 'i, 'j, 'k, 'l) fmtty_rel -> t
(** Forgets the static types of a description. *)

val of_fmt : ('a, 'b, 'c, 'd, 'e, 'f) fmt -> t
(** What a format takes. *)

val to_fmtty : t -> ('a, 'b, 'c, 'd, 'e, 'f, 'g, 'h, 'i, 'j, 'k, 'l) fmtty_rel
(** The inverse of {!of_fmtty}. The caller answers for the static types. *)

val to_string : t -> string
(** The simplest format string of this type. *)
