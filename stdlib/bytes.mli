(** Mutable byte sequences of a fixed length. Bad positions raise [Invalid_argument]. *)

external length : bytes -> int = "%bytes_length"
(** The number of bytes. *)

external get : bytes -> int -> char = "%bytes_safe_get"
(** The element at an index from 0. Raises [Invalid_argument] if out of bounds. *)

external set : bytes -> int -> char -> unit = "%bytes_safe_set"
(** Replaces the element at an index. Raises [Invalid_argument] if out of bounds. *)

external create : int -> bytes = "caml_create_bytes"
(** So many bytes, with arbitrary contents. *)

val make : int -> char -> bytes
(** So many copies of one value. Raises [Invalid_argument] on a bad length. *)

val init : int -> (int -> char) -> bytes
(** The results of a function on 0, 1, ... up to the length given, computed in that order. *)

val empty : bytes
(** No bytes. *)

val copy : bytes -> bytes
(** A shallow copy. *)

val of_string : string -> bytes
(** A mutable copy. *)

val to_string : bytes -> string
(** An immutable copy. *)

val sub : bytes -> int -> int -> bytes
(** A copy of the slice with a start and a length. Raises [Invalid_argument] if out of bounds. *)

val sub_string : bytes -> int -> int -> string
(** As {!sub}, returning a string. *)

val extend : bytes -> int -> int -> bytes
(** A copy with so many arbitrary bytes added on the left and right; negative counts cut. *)

val fill : bytes -> int -> int -> char -> unit
(** Writes one value over the slice with a start and a length. *)

val blit : bytes -> int -> bytes -> int -> int -> unit
(** Copies from a source and position to a target and position, for a length; they may overlap. *)

val blit_string : string -> int -> bytes -> int -> int -> unit
(** As {!blit}, from a string. *)

val concat : bytes -> bytes list -> bytes
(** Joins the parts, with a separator between each two. *)

val cat : bytes -> bytes -> bytes
(** Joins two parts. *)

val iter : (char -> unit) -> bytes -> unit
(** Calls a function on each element, first to last. *)

val iteri : (int -> char -> unit) -> bytes -> unit
(** As {!iter}, also passing the index. *)

val map : (char -> char) -> bytes -> bytes
(** The images of the elements, computed first to last. *)

val mapi : (int -> char -> char) -> bytes -> bytes
(** As {!map}, also passing the index. *)

val fold_left : ('acc -> char -> 'acc) -> 'acc -> bytes -> 'acc
(** Accumulates over the elements from first to last. *)

val fold_right : (char -> 'acc -> 'acc) -> bytes -> 'acc -> 'acc
(** Accumulates over the elements from last to first. *)

val for_all : (char -> bool) -> bytes -> bool
(** Do all elements pass? Stops at the first that fails. *)

val exists : (char -> bool) -> bytes -> bool
(** Does some element pass? Stops at the first that does. *)

val trim : bytes -> bytes
(** Removes spaces, tabs, line feeds, form feeds and carriage returns from both ends. *)

val escaped : bytes -> bytes
(** The text as it is written between double quotes in source code. *)

val index : bytes -> char -> int
(** The first position of a byte. Raises [Not_found]. *)

val index_opt : bytes -> char -> int option
(** As {!index}, returning an option. *)

val rindex : bytes -> char -> int
(** The last position of a byte. Raises [Not_found]. *)

val rindex_opt : bytes -> char -> int option
(** As {!rindex}, returning an option. *)

val index_from : bytes -> int -> char -> int
(** As {!index}, from a position on. *)

val index_from_opt : bytes -> int -> char -> int option
(** As {!index_from}, returning an option. *)

val rindex_from : bytes -> int -> char -> int
(** As {!rindex}, up to a position. *)

val rindex_from_opt : bytes -> int -> char -> int option
(** As {!rindex_from}, returning an option. *)

val contains : bytes -> char -> bool
(** Does the byte occur? *)

val contains_from : bytes -> int -> char -> bool
(** Does the byte occur from a position on? *)

val rcontains_from : bytes -> int -> char -> bool
(** Does the byte occur up to a position? *)

val uppercase_ascii : bytes -> bytes
(** Turns ASCII letters into capitals. *)

val lowercase_ascii : bytes -> bytes
(** Turns ASCII capitals into small letters. *)

val capitalize_ascii : bytes -> bytes
(** As {!uppercase_ascii}, for the first byte only. *)

val uncapitalize_ascii : bytes -> bytes
(** As {!lowercase_ascii}, for the first byte only. *)

type t = bytes

val compare : t -> t -> int
(** The lexicographic order on bytes. *)

val equal : t -> t -> bool
(** Are the contents the same? *)

val starts_with : prefix:bytes -> bytes -> bool
(** Does it begin with [prefix]? *)

val ends_with : suffix:bytes -> bytes -> bool
(** Does it finish with [suffix]? *)

val unsafe_to_string : bytes -> string
(** The same memory as a string. It must never be modified again. *)

val unsafe_of_string : string -> bytes
(** The same memory as bytes, which must not be modified. *)

val split_on_char : char -> bytes -> bytes list
(** The pieces between separators, empty ones included; there is always at least one. *)

val to_seq : t -> char Seq.t
(** The elements in order, on demand. *)

val to_seqi : t -> (int * char) Seq.t
(** As {!to_seq}, with their indices. *)

val of_seq : char Seq.t -> t
(** Collects the elements of a finite sequence. *)

val get_utf_8_uchar : t -> int -> Uchar.utf_decode
(** Decodes the UTF-8 character at a position. *)

val set_utf_8_uchar : t -> int -> Uchar.t -> int
(** Writes a character in UTF-8 and returns its size, or 0 if it does not fit. *)

val is_valid_utf_8 : t -> bool
(** Is all of it well-formed UTF-8? *)

val get_utf_16be_uchar : t -> int -> Uchar.utf_decode
(** Decodes the UTF-16BE character at a position. *)

val set_utf_16be_uchar : t -> int -> Uchar.t -> int
(** Writes a character in UTF-16BE and returns its size, or 0 if it does not fit. *)

val is_valid_utf_16be : t -> bool
(** Is all of it well-formed UTF-16BE? *)

val get_utf_16le_uchar : t -> int -> Uchar.utf_decode
(** Decodes the UTF-16LE character at a position. *)

val set_utf_16le_uchar : t -> int -> Uchar.t -> int
(** Writes a character in UTF-16LE and returns its size, or 0 if it does not fit. *)

val is_valid_utf_16le : t -> bool
(** Is all of it well-formed UTF-16LE? *)

val get_uint8 : bytes -> int -> int
(** Reads 8 bits as an unsigned number. *)

val get_int8 : bytes -> int -> int
(** Reads 8 bits as a signed number. *)

val get_uint16_ne : bytes -> int -> int
(** Reads 16 bits as an unsigned number, in the machine's byte order. *)

val get_uint16_be : bytes -> int -> int
(** Reads 16 bits as an unsigned number, big-endian. *)

val get_uint16_le : bytes -> int -> int
(** Reads 16 bits as an unsigned number, little-endian. *)

val get_int16_ne : bytes -> int -> int
(** Reads 16 bits as a signed number, in the machine's byte order. *)

val get_int16_be : bytes -> int -> int
(** Reads 16 bits as a signed number, big-endian. *)

val get_int16_le : bytes -> int -> int
(** Reads 16 bits as a signed number, little-endian. *)

val get_int32_ne : bytes -> int -> int32
(** Reads 32 bits as a signed number, in the machine's byte order. *)

val get_int32_be : bytes -> int -> int32
(** Reads 32 bits as a signed number, big-endian. *)

val get_int32_le : bytes -> int -> int32
(** Reads 32 bits as a signed number, little-endian. *)

val get_int64_ne : bytes -> int -> int64
(** Reads 64 bits as a signed number, in the machine's byte order. *)

val get_int64_be : bytes -> int -> int64
(** Reads 64 bits as a signed number, big-endian. *)

val get_int64_le : bytes -> int -> int64
(** Reads 64 bits as a signed number, little-endian. *)

val set_uint8 : bytes -> int -> int -> unit
(** Writes the low 8 bits. *)

val set_int8 : bytes -> int -> int -> unit
(** Writes the low 8 bits. *)

val set_uint16_ne : bytes -> int -> int -> unit
(** Writes the low 16 bits, in the machine's byte order. *)

val set_uint16_be : bytes -> int -> int -> unit
(** Writes the low 16 bits, big-endian. *)

val set_uint16_le : bytes -> int -> int -> unit
(** Writes the low 16 bits, little-endian. *)

val set_int16_ne : bytes -> int -> int -> unit
(** Writes the low 16 bits, in the machine's byte order. *)

val set_int16_be : bytes -> int -> int -> unit
(** Writes the low 16 bits, big-endian. *)

val set_int16_le : bytes -> int -> int -> unit
(** Writes the low 16 bits, little-endian. *)

val set_int32_ne : bytes -> int -> int32 -> unit
(** Writes 32 bits, in the machine's byte order. *)

val set_int32_be : bytes -> int -> int32 -> unit
(** Writes 32 bits, big-endian. *)

val set_int32_le : bytes -> int -> int32 -> unit
(** Writes 32 bits, little-endian. *)

val set_int64_ne : bytes -> int -> int64 -> unit
(** Writes 64 bits, in the machine's byte order. *)

val set_int64_be : bytes -> int -> int64 -> unit
(** Writes 64 bits, big-endian. *)

val set_int64_le : bytes -> int -> int64 -> unit
(** Writes 64 bits, little-endian. *)

external unsafe_get : bytes -> int -> char = "%bytes_unsafe_get"
(** As {!get}, with no bounds check. *)

external unsafe_set : bytes -> int -> char -> unit = "%bytes_unsafe_set"
(** As {!set}, with no bounds check. *)

external unsafe_blit : bytes -> int -> bytes -> int -> int -> unit = "caml_blit_bytes" [@@noalloc]
(** As {!blit}, with no bounds check. *)

external unsafe_blit_string : string -> int -> bytes -> int -> int -> unit
  = "caml_blit_string" [@@noalloc]
(** As {!blit_string}, with no bounds check. *)

external unsafe_fill : bytes -> int -> int -> char -> unit = "caml_fill_bytes" [@@noalloc]
(** As {!fill}, with no bounds check. *)

val unsafe_escape : bytes -> bytes
(** As {!escaped}, but returns its argument if nothing needs escaping. *)
