(** Unicode scalar values: the code points other than surrogates. *)

type t [@@immediate]

val min : t
(** U+0000. *)

val max : t
(** U+10FFFF. *)

val bom : t
(** The byte order mark, U+FEFF. *)

val rep : t
(** The replacement character, U+FFFD. *)

val succ : t -> t
(** The next scalar value. Raises [Invalid_argument] on {!max}. *)

val pred : t -> t
(** The previous scalar value. Raises [Invalid_argument] on {!min}. *)

val is_valid : int -> bool
(** Is the number a scalar value? *)

val of_int : int -> t
(** The character with a code. Raises [Invalid_argument] unless {!is_valid}. *)

val unsafe_of_int : int -> t
(** As {!of_int}, with no check. *)

val to_int : t -> int
(** The code. *)

val is_char : t -> bool
(** Is the code below 256? *)

val of_char : char -> t
(** Reads a byte as Latin-1. *)

val to_char : t -> char
(** The Latin-1 byte. Raises [Invalid_argument] unless {!is_char}. *)

val unsafe_to_char : t -> char
(** As {!to_char}, with no check. *)

val equal : t -> t -> bool
(** Equality. *)

val compare : t -> t -> int
(** Orders by code. *)

val seeded_hash : int -> t -> int
(** Agrees with [Hashtbl.seeded_hash]. *)

val hash : t -> int
(** Agrees with [Hashtbl.hash]. *)

type utf_decode [@@immediate]

val utf_decode_is_valid : utf_decode -> bool
(** Were the bytes well formed? *)

val utf_decode_uchar : utf_decode -> t
(** The character that was decoded, or {!rep} after an error. *)

val utf_decode_length : utf_decode -> int
(** How many bytes were consumed, from 1 to 4. *)

val utf_decode : int -> t -> utf_decode
(** A success, from its length and its character. *)

val utf_decode_invalid : int -> utf_decode
(** An error that consumed so many bytes. *)

val utf_8_decode_length_of_byte : char -> int
(** The length of the UTF-8 sequence that a byte starts; 0 if it starts none. *)

val max_utf_8_decode_length : int
(** 4. *)

val utf_8_byte_length : t -> int
(** The size of the character in UTF-8. *)

val utf_16_byte_length : t -> int
(** The size of the character in UTF-16, in bytes. *)
