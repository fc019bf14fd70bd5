(** Bytes seen as characters. *)

type t = char

external code : char -> int = "%identity"
(** The byte's value, from 0 to 255. *)

val chr : int -> char
(** The inverse of {!code}. Raises [Invalid_argument] out of range. *)

val escaped : char -> string
(** The character as it is written between single quotes in source code. *)

val compare : t -> t -> int
(** Orders by code. *)

val equal : t -> t -> bool
(** Equality. *)

module Ascii : sig
  val min : char
  (** The first ASCII character, code 0. *)

  val max : char
  (** The last ASCII character, code 127. *)

  val is_valid : char -> bool
  (** Is the code below 128? *)

  val is_upper : char -> bool
  (** From [A] to [Z]? *)

  val is_lower : char -> bool
  (** From [a] to [z]? *)

  val is_letter : char -> bool
  (** A letter of either case? *)

  val is_alphanum : char -> bool
  (** A letter or a decimal digit? *)

  val is_white : char -> bool
  (** A space, or a code from 9 (tab) to 13 (carriage return)? *)

  val is_blank : char -> bool
  (** A space or a tab? *)

  val is_graphic : char -> bool
  (** Does it leave a mark: a code from 33 to 126? *)

  val is_print : char -> bool
  (** Graphic, or a space? *)

  val is_control : char -> bool
  (** A code below 32, or 127? *)

  val is_digit : char -> bool
  (** From [0] to [9]? *)

  val digit_to_int : char -> int
  (** The value of a decimal digit. Raises [Invalid_argument] on anything else. *)

  val digit_of_int : int -> char
  (** The last decimal digit of a number. *)

  val is_hex_digit : char -> bool
  (** A decimal digit, or [a] to [f] in either case? *)

  val hex_digit_to_int : char -> int
  (** The value of a hexadecimal digit. Raises [Invalid_argument] on anything else. *)

  val lower_hex_digit_of_int : int -> char
  (** The last hexadecimal digit of a number, in lower case. *)

  val upper_hex_digit_of_int : int -> char
  (** The last hexadecimal digit of a number, in upper case. *)

  val uppercase : char -> char
  (** Changes [a] to [z] into capitals, and nothing else. *)

  val lowercase : char -> char
  (** Changes [A] to [Z] into small letters, and nothing else. *)
end

val lowercase_ascii : char -> char
(** {!Ascii.lowercase}. *)

val uppercase_ascii : char -> char
(** {!Ascii.uppercase}. *)

val seeded_hash : int -> t -> int
(** Agrees with [Hashtbl.seeded_hash]. *)

val hash : t -> int
(** Agrees with [Hashtbl.hash]. *)

external unsafe_chr : int -> char = "%identity"
(** As {!chr}, with no check. *)
