(** Reads one token for [Scanf]. The integer argument is the most characters that it may take. *)

open CamlinternalFormatBasics

type source := Stdlib__Scan_input.t

exception Mismatch of string
(** The input is not what the format asks for. *)

val expect : source -> char -> unit
(** Matches a character of the format: a space takes any white space, a newline also CR LF. *)

val integer : source -> int_conv -> int -> string
(** A numeral, in the syntax of [int_of_string]. *)

val decimal : source -> int
(** What a plain [%d] reads. *)

val float : source -> float_kind_conv -> int -> precision:int -> float
(** A float, with at most [precision] digits of fraction. *)

val bool : source -> bool
(** [true] or [false]. *)

val char : source -> char
(** Any character. *)

val quoted_char : source -> char
(** A character literal. *)

val quoted_string : source -> int -> string
(** A string literal. *)

val word : source -> int -> string
(** Up to white space. *)

val until : source -> char -> int -> string
(** Up to the given character, which is skipped. *)

val members : source -> char_set -> stop:char option -> int -> string
(** A run of characters from the set, up to [stop] if there is one. *)
