(** [Bytes], with labelled arguments. *)

external length : bytes -> int = "%bytes_length"
(** See {!Bytes.length}. *)

external get : bytes -> int -> char = "%bytes_safe_get"
(** See {!Bytes.get}. *)

external set : bytes -> int -> char -> unit = "%bytes_safe_set"
(** See {!Bytes.set}. *)

external create : int -> bytes = "caml_create_bytes"
(** See {!Bytes.create}. *)

val make : int -> char -> bytes
(** See {!Bytes.make}. *)

val init : int -> f:(int -> char) -> bytes
(** See {!Bytes.init}. *)

val empty : bytes
(** See {!Bytes.empty}. *)

val copy : bytes -> bytes
(** See {!Bytes.copy}. *)

val of_string : string -> bytes
(** See {!Bytes.of_string}. *)

val to_string : bytes -> string
(** See {!Bytes.to_string}. *)

val sub : bytes -> pos:int -> len:int -> bytes
(** See {!Bytes.sub}. *)

val sub_string : bytes -> pos:int -> len:int -> string
(** See {!Bytes.sub_string}. *)

val extend : bytes -> left:int -> right:int -> bytes
(** See {!Bytes.extend}. *)

val fill : bytes -> pos:int -> len:int -> char -> unit
(** See {!Bytes.fill}. *)

val blit : src:bytes -> src_pos:int -> dst:bytes -> dst_pos:int -> len:int -> unit
(** See {!Bytes.blit}. *)

val blit_string : src:string -> src_pos:int -> dst:bytes -> dst_pos:int -> len:int -> unit
(** See {!Bytes.blit_string}. *)

val concat : sep:bytes -> bytes list -> bytes
(** See {!Bytes.concat}. *)

val cat : bytes -> bytes -> bytes
(** See {!Bytes.cat}. *)

val iter : f:(char -> unit) -> bytes -> unit
(** See {!Bytes.iter}. *)

val iteri : f:(int -> char -> unit) -> bytes -> unit
(** See {!Bytes.iteri}. *)

val map : f:(char -> char) -> bytes -> bytes
(** See {!Bytes.map}. *)

val mapi : f:(int -> char -> char) -> bytes -> bytes
(** See {!Bytes.mapi}. *)

val fold_left : f:('acc -> char -> 'acc) -> init:'acc -> bytes -> 'acc
(** See {!Bytes.fold_left}. *)

val fold_right : f:(char -> 'acc -> 'acc) -> bytes -> init:'acc -> 'acc
(** See {!Bytes.fold_right}. *)

val for_all : f:(char -> bool) -> bytes -> bool
(** See {!Bytes.for_all}. *)

val exists : f:(char -> bool) -> bytes -> bool
(** See {!Bytes.exists}. *)

val trim : bytes -> bytes
(** See {!Bytes.trim}. *)

val escaped : bytes -> bytes
(** See {!Bytes.escaped}. *)

val index : bytes -> char -> int
(** See {!Bytes.index}. *)

val index_opt : bytes -> char -> int option
(** See {!Bytes.index_opt}. *)

val rindex : bytes -> char -> int
(** See {!Bytes.rindex}. *)

val rindex_opt : bytes -> char -> int option
(** See {!Bytes.rindex_opt}. *)

val index_from : bytes -> int -> char -> int
(** See {!Bytes.index_from}. *)

val index_from_opt : bytes -> int -> char -> int option
(** See {!Bytes.index_from_opt}. *)

val rindex_from : bytes -> int -> char -> int
(** See {!Bytes.rindex_from}. *)

val rindex_from_opt : bytes -> int -> char -> int option
(** See {!Bytes.rindex_from_opt}. *)

val contains : bytes -> char -> bool
(** See {!Bytes.contains}. *)

val contains_from : bytes -> int -> char -> bool
(** See {!Bytes.contains_from}. *)

val rcontains_from : bytes -> int -> char -> bool
(** See {!Bytes.rcontains_from}. *)

val uppercase_ascii : bytes -> bytes
(** See {!Bytes.uppercase_ascii}. *)

val lowercase_ascii : bytes -> bytes
(** See {!Bytes.lowercase_ascii}. *)

val capitalize_ascii : bytes -> bytes
(** See {!Bytes.capitalize_ascii}. *)

val uncapitalize_ascii : bytes -> bytes
(** See {!Bytes.uncapitalize_ascii}. *)

type t = bytes

val compare : t -> t -> int
(** See {!Bytes.compare}. *)

val equal : t -> t -> bool
(** See {!Bytes.equal}. *)

val starts_with : prefix:bytes -> bytes -> bool
(** See {!Bytes.starts_with}. *)

val ends_with : suffix:bytes -> bytes -> bool
(** See {!Bytes.ends_with}. *)

val unsafe_to_string : bytes -> string
(** See {!Bytes.unsafe_to_string}. *)

val unsafe_of_string : string -> bytes
(** See {!Bytes.unsafe_of_string}. *)

val split_on_char : sep:char -> bytes -> bytes list
(** See {!Bytes.split_on_char}. *)

val to_seq : t -> char Seq.t
(** See {!Bytes.to_seq}. *)

val to_seqi : t -> (int * char) Seq.t
(** See {!Bytes.to_seqi}. *)

val of_seq : char Seq.t -> t
(** See {!Bytes.of_seq}. *)

val get_utf_8_uchar : t -> int -> Uchar.utf_decode
(** See {!Bytes.get_utf_8_uchar}. *)

val set_utf_8_uchar : t -> int -> Uchar.t -> int
(** See {!Bytes.set_utf_8_uchar}. *)

val is_valid_utf_8 : t -> bool
(** See {!Bytes.is_valid_utf_8}. *)

val get_utf_16be_uchar : t -> int -> Uchar.utf_decode
(** See {!Bytes.get_utf_16be_uchar}. *)

val set_utf_16be_uchar : t -> int -> Uchar.t -> int
(** See {!Bytes.set_utf_16be_uchar}. *)

val is_valid_utf_16be : t -> bool
(** See {!Bytes.is_valid_utf_16be}. *)

val get_utf_16le_uchar : t -> int -> Uchar.utf_decode
(** See {!Bytes.get_utf_16le_uchar}. *)

val set_utf_16le_uchar : t -> int -> Uchar.t -> int
(** See {!Bytes.set_utf_16le_uchar}. *)

val is_valid_utf_16le : t -> bool
(** See {!Bytes.is_valid_utf_16le}. *)

val get_uint8 : bytes -> int -> int
(** See {!Bytes.get_uint8}. *)

val get_int8 : bytes -> int -> int
(** See {!Bytes.get_int8}. *)

val get_uint16_ne : bytes -> int -> int
(** See {!Bytes.get_uint16_ne}. *)

val get_uint16_be : bytes -> int -> int
(** See {!Bytes.get_uint16_be}. *)

val get_uint16_le : bytes -> int -> int
(** See {!Bytes.get_uint16_le}. *)

val get_int16_ne : bytes -> int -> int
(** See {!Bytes.get_int16_ne}. *)

val get_int16_be : bytes -> int -> int
(** See {!Bytes.get_int16_be}. *)

val get_int16_le : bytes -> int -> int
(** See {!Bytes.get_int16_le}. *)

val get_int32_ne : bytes -> int -> int32
(** See {!Bytes.get_int32_ne}. *)

val get_int32_be : bytes -> int -> int32
(** See {!Bytes.get_int32_be}. *)

val get_int32_le : bytes -> int -> int32
(** See {!Bytes.get_int32_le}. *)

val get_int64_ne : bytes -> int -> int64
(** See {!Bytes.get_int64_ne}. *)

val get_int64_be : bytes -> int -> int64
(** See {!Bytes.get_int64_be}. *)

val get_int64_le : bytes -> int -> int64
(** See {!Bytes.get_int64_le}. *)

val set_uint8 : bytes -> int -> int -> unit
(** See {!Bytes.set_uint8}. *)

val set_int8 : bytes -> int -> int -> unit
(** See {!Bytes.set_int8}. *)

val set_uint16_ne : bytes -> int -> int -> unit
(** See {!Bytes.set_uint16_ne}. *)

val set_uint16_be : bytes -> int -> int -> unit
(** See {!Bytes.set_uint16_be}. *)

val set_uint16_le : bytes -> int -> int -> unit
(** See {!Bytes.set_uint16_le}. *)

val set_int16_ne : bytes -> int -> int -> unit
(** See {!Bytes.set_int16_ne}. *)

val set_int16_be : bytes -> int -> int -> unit
(** See {!Bytes.set_int16_be}. *)

val set_int16_le : bytes -> int -> int -> unit
(** See {!Bytes.set_int16_le}. *)

val set_int32_ne : bytes -> int -> int32 -> unit
(** See {!Bytes.set_int32_ne}. *)

val set_int32_be : bytes -> int -> int32 -> unit
(** See {!Bytes.set_int32_be}. *)

val set_int32_le : bytes -> int -> int32 -> unit
(** See {!Bytes.set_int32_le}. *)

val set_int64_ne : bytes -> int -> int64 -> unit
(** See {!Bytes.set_int64_ne}. *)

val set_int64_be : bytes -> int -> int64 -> unit
(** See {!Bytes.set_int64_be}. *)

val set_int64_le : bytes -> int -> int64 -> unit
(** See {!Bytes.set_int64_le}. *)

external unsafe_get : bytes -> int -> char = "%bytes_unsafe_get"
(** See {!Bytes.unsafe_get}. *)

external unsafe_set : bytes -> int -> char -> unit = "%bytes_unsafe_set"
(** See {!Bytes.unsafe_set}. *)

external unsafe_blit : src:bytes -> src_pos:int -> dst:bytes -> dst_pos:int -> len:int -> unit
  = "caml_blit_bytes" [@@noalloc]
(** See {!Bytes.unsafe_blit}. *)

external unsafe_blit_string :
  src:string -> src_pos:int -> dst:bytes -> dst_pos:int -> len:int -> unit
  = "caml_blit_string" [@@noalloc]
(** See {!Bytes.unsafe_blit_string}. *)

external unsafe_fill : bytes -> pos:int -> len:int -> char -> unit = "caml_fill_bytes" [@@noalloc]
(** See {!Bytes.unsafe_fill}. *)

val unsafe_escape : bytes -> bytes
(** See {!Bytes.unsafe_escape}. *)
