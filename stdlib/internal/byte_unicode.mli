(** The UTF codecs of [Bytes]. *)

val get_utf_8_uchar : bytes -> int -> Uchar.utf_decode
(** Decodes the UTF-8 character at a position. *)

val set_utf_8_uchar : bytes -> int -> Uchar.t -> int
(** Writes a character in UTF-8 and returns its size, or 0 if it does not fit. *)

val is_valid_utf_8 : bytes -> bool
(** Is all of it well-formed UTF-8? *)

val get_utf_16be_uchar : bytes -> int -> Uchar.utf_decode
(** Decodes the UTF-16BE character at a position. *)

val set_utf_16be_uchar : bytes -> int -> Uchar.t -> int
(** Writes a character in UTF-16BE and returns its size, or 0 if it does not fit. *)

val is_valid_utf_16be : bytes -> bool
(** Is all of it well-formed UTF-16BE? *)

val get_utf_16le_uchar : bytes -> int -> Uchar.utf_decode
(** Decodes the UTF-16LE character at a position. *)

val set_utf_16le_uchar : bytes -> int -> Uchar.t -> int
(** Writes a character in UTF-16LE and returns its size, or 0 if it does not fit. *)

val is_valid_utf_16le : bytes -> bool
(** Is all of it well-formed UTF-16LE? *)
