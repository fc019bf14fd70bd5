(** Text that grows at its end, in amortised constant time for each byte. *)

[@@@alert unsynchronized_access "Unsynchronized accesses to buffers are a programming error."]

type t

val create : int -> t
(** An empty buffer, with initial room for about so many bytes. *)

val contents : t -> string
(** A copy of the text. *)

val to_bytes : t -> bytes
(** As {!contents}, returning bytes. *)

val sub : t -> int -> int -> string
(** A copy of the slice with a start and a length. Raises [Invalid_argument] if out of bounds. *)

val blit : t -> int -> bytes -> int -> int -> unit
(** Copies from a position of the buffer into bytes at a position, for a length. *)

val nth : t -> int -> char
(** The byte at an index from 0. Raises [Invalid_argument] if out of bounds. *)

val length : t -> int
(** The number of bytes. *)

val clear : t -> unit
(** Empties the buffer and keeps its storage. *)

val reset : t -> unit
(** Empties the buffer and returns to its initial storage. *)

val output_buffer : out_channel -> t -> unit
(** Writes the text to a channel. *)

val truncate : t -> int -> unit
(** Keeps only so many bytes. Raises [Invalid_argument] if there are fewer. *)

val add_char : t -> char -> unit
(** Appends a byte. *)

val add_utf_8_uchar : t -> Uchar.t -> unit
(** Appends a character in UTF-8. *)

val add_utf_16le_uchar : t -> Uchar.t -> unit
(** Appends a character in UTF-16LE. *)

val add_utf_16be_uchar : t -> Uchar.t -> unit
(** Appends a character in UTF-16BE. *)

val add_string : t -> string -> unit
(** Appends a string. *)

val add_bytes : t -> bytes -> unit
(** Appends bytes. *)

val add_substring : t -> string -> int -> int -> unit
(** Appends the slice of a string with a start and a length. *)

val add_subbytes : t -> bytes -> int -> int -> unit
(** Appends the slice of bytes with a start and a length. *)

val add_substitute : t -> (string -> string) -> string -> unit
(** Appends a pattern with each [$name], [$(name)] or [${name}] replaced through a function. A
    backslash protects a dollar sign. *)

val add_buffer : t -> t -> unit
(** Appends the text of the second buffer to the first. *)

val add_channel : t -> in_channel -> int -> unit
(** Appends so many bytes of input. If fewer remain, appends them and raises [End_of_file]. *)

val to_seq : t -> char Seq.t
(** The elements in order, on demand. *)

val to_seqi : t -> (int * char) Seq.t
(** As {!to_seq}, with their indices. *)

val add_seq : t -> char Seq.t -> unit
(** Appends the bytes of a sequence. *)

val of_seq : char Seq.t -> t
(** Collects the elements of a finite sequence. *)

val add_uint8 : t -> int -> unit
(** Appends the low 8 bits. *)

val add_int8 : t -> int -> unit
(** Appends the low 8 bits. *)

val add_uint16_ne : t -> int -> unit
(** Appends the low 16 bits, in the machine's byte order. *)

val add_uint16_be : t -> int -> unit
(** Appends the low 16 bits, big-endian. *)

val add_uint16_le : t -> int -> unit
(** Appends the low 16 bits, little-endian. *)

val add_int16_ne : t -> int -> unit
(** Appends the low 16 bits, in the machine's byte order. *)

val add_int16_be : t -> int -> unit
(** Appends the low 16 bits, big-endian. *)

val add_int16_le : t -> int -> unit
(** Appends the low 16 bits, little-endian. *)

val add_int32_ne : t -> int32 -> unit
(** Appends 32 bits, in the machine's byte order. *)

val add_int32_be : t -> int32 -> unit
(** Appends 32 bits, big-endian. *)

val add_int32_le : t -> int32 -> unit
(** Appends 32 bits, little-endian. *)

val add_int64_ne : t -> int64 -> unit
(** Appends 64 bits, in the machine's byte order. *)

val add_int64_be : t -> int64 -> unit
(** Appends 64 bits, big-endian. *)

val add_int64_le : t -> int64 -> unit
(** Appends 64 bits, little-endian. *)
