(** Immutable byte sequences. Bad positions raise [Invalid_argument]. *)

type t = string

val make : int -> char -> string
(** So many copies of one value. Raises [Invalid_argument] on a bad length. *)

val init : int -> (int -> char) -> string
(** The results of a function on 0, 1, ... up to the length given, computed in that order. *)

val empty : string
(** No bytes. *)

external length : string -> int = "%string_length"
(** The number of bytes. *)

external get : string -> int -> char = "%string_safe_get"
(** The element at an index from 0. Raises [Invalid_argument] if out of bounds. *)

val of_bytes : bytes -> string
(** An immutable copy. *)

val to_bytes : string -> bytes
(** A mutable copy. *)

val blit : string -> int -> bytes -> int -> int -> unit
(** Copies from a string and position into bytes at a position, for a length. *)

val concat : string -> string list -> string
(** Joins the parts, with a separator between each two. *)

val cat : string -> string -> string
(** Joins two parts. *)

val equal : t -> t -> bool
(** Are the contents the same? *)

val compare : t -> t -> int
(** The lexicographic order on bytes. *)

val starts_with : prefix:string -> string -> bool
(** Does it begin with [prefix]? *)

val ends_with : suffix:string -> string -> bool
(** Does it finish with [suffix]? *)

val contains_from : string -> int -> char -> bool
(** Does the byte occur from a position on? *)

val rcontains_from : string -> int -> char -> bool
(** Does the byte occur up to a position? *)

val contains : string -> char -> bool
(** Does the byte occur? *)

val sub : string -> int -> int -> string
(** The slice with a start and a length. Raises [Invalid_argument] if out of bounds. *)

val split_on_char : char -> string -> string list
(** The pieces between separators, empty ones included; there is always at least one. *)

val map : (char -> char) -> string -> string
(** The images of the elements, computed first to last. *)

val mapi : (int -> char -> char) -> string -> string
(** As {!map}, also passing the index. *)

val fold_left : ('acc -> char -> 'acc) -> 'acc -> string -> 'acc
(** Accumulates over the elements from first to last. *)

val fold_right : (char -> 'acc -> 'acc) -> string -> 'acc -> 'acc
(** Accumulates over the elements from last to first. *)

val for_all : (char -> bool) -> string -> bool
(** Do all elements pass? Stops at the first that fails. *)

val exists : (char -> bool) -> string -> bool
(** Does some element pass? Stops at the first that does. *)

val trim : string -> string
(** Removes spaces, tabs, line feeds, form feeds and carriage returns from both ends. *)

val escaped : string -> string
(** The text as it is written between double quotes in source code. *)

val uppercase_ascii : string -> string
(** Turns ASCII letters into capitals. *)

val lowercase_ascii : string -> string
(** Turns ASCII capitals into small letters. *)

val capitalize_ascii : string -> string
(** As {!uppercase_ascii}, for the first byte only. *)

val uncapitalize_ascii : string -> string
(** As {!lowercase_ascii}, for the first byte only. *)

val iter : (char -> unit) -> string -> unit
(** Calls a function on each element, first to last. *)

val iteri : (int -> char -> unit) -> string -> unit
(** As {!iter}, also passing the index. *)

val index_from : string -> int -> char -> int
(** As {!index}, from a position on. *)

val index_from_opt : string -> int -> char -> int option
(** As {!index_from}, returning an option. *)

val rindex_from : string -> int -> char -> int
(** As {!rindex}, up to a position. *)

val rindex_from_opt : string -> int -> char -> int option
(** As {!rindex_from}, returning an option. *)

val index : string -> char -> int
(** The first position of a byte. Raises [Not_found]. *)

val index_opt : string -> char -> int option
(** As {!index}, returning an option. *)

val rindex : string -> char -> int
(** The last position of a byte. Raises [Not_found]. *)

val rindex_opt : string -> char -> int option
(** As {!rindex}, returning an option. *)

val to_seq : t -> char Seq.t
(** The elements in order, on demand. *)

val to_seqi : t -> (int * char) Seq.t
(** As {!to_seq}, with their indices. *)

val of_seq : char Seq.t -> t
(** Collects the elements of a finite sequence. *)

val get_utf_8_uchar : t -> int -> Uchar.utf_decode
(** Decodes the UTF-8 character at a position. *)

val is_valid_utf_8 : t -> bool
(** Is all of it well-formed UTF-8? *)

val get_utf_16be_uchar : t -> int -> Uchar.utf_decode
(** Decodes the UTF-16BE character at a position. *)

val is_valid_utf_16be : t -> bool
(** Is all of it well-formed UTF-16BE? *)

val get_utf_16le_uchar : t -> int -> Uchar.utf_decode
(** Decodes the UTF-16LE character at a position. *)

val is_valid_utf_16le : t -> bool
(** Is all of it well-formed UTF-16LE? *)

val edit_distance : ?limit:int -> t -> t -> int
(** How many insertions, deletions, substitutions and swaps of neighbours turn one UTF-8 text into
    the other, or [limit] if that is less. *)

val spellcheck : ?max_dist:(string -> int) -> ((string -> unit) -> unit) -> string -> string list
(** The dictionary's words that are nearest by {!edit_distance}, if within [max_dist]. That defaults
    to 0 up to two characters, 1 up to four, and then 2. *)

val get_uint8 : string -> int -> int
(** Reads 8 bits as an unsigned number. *)

val get_int8 : string -> int -> int
(** Reads 8 bits as a signed number. *)

val get_uint16_ne : string -> int -> int
(** Reads 16 bits as an unsigned number, in the machine's byte order. *)

val get_uint16_be : string -> int -> int
(** Reads 16 bits as an unsigned number, big-endian. *)

val get_uint16_le : string -> int -> int
(** Reads 16 bits as an unsigned number, little-endian. *)

val get_int16_ne : string -> int -> int
(** Reads 16 bits as a signed number, in the machine's byte order. *)

val get_int16_be : string -> int -> int
(** Reads 16 bits as a signed number, big-endian. *)

val get_int16_le : string -> int -> int
(** Reads 16 bits as a signed number, little-endian. *)

val get_int32_ne : string -> int -> int32
(** Reads 32 bits as a signed number, in the machine's byte order. *)

val hash : t -> int
(** Agrees with [Hashtbl.hash]. *)

val seeded_hash : int -> t -> int
(** Agrees with [Hashtbl.seeded_hash]. *)

val get_int32_be : string -> int -> int32
(** Reads 32 bits as a signed number, big-endian. *)

val get_int32_le : string -> int -> int32
(** Reads 32 bits as a signed number, little-endian. *)

val get_int64_ne : string -> int -> int64
(** Reads 64 bits as a signed number, in the machine's byte order. *)

val get_int64_be : string -> int -> int64
(** Reads 64 bits as a signed number, big-endian. *)

val get_int64_le : string -> int -> int64
(** Reads 64 bits as a signed number, little-endian. *)

external unsafe_get : string -> int -> char = "%string_unsafe_get"
(** As {!get}, with no bounds check. *)

external unsafe_blit : string -> int -> bytes -> int -> int -> unit = "caml_blit_string" [@@noalloc]
(** As {!blit}, with no bounds check. *)
