(** [String], with labelled arguments. *)

type t = string

val make : int -> char -> string
(** See {!String.make}. *)

val init : int -> f:(int -> char) -> string
(** See {!String.init}. *)

val empty : string
(** See {!String.empty}. *)

external length : string -> int = "%string_length"
(** See {!String.length}. *)

external get : string -> int -> char = "%string_safe_get"
(** See {!String.get}. *)

val of_bytes : bytes -> string
(** See {!String.of_bytes}. *)

val to_bytes : string -> bytes
(** See {!String.to_bytes}. *)

val blit : src:string -> src_pos:int -> dst:bytes -> dst_pos:int -> len:int -> unit
(** See {!String.blit}. *)

val concat : sep:string -> string list -> string
(** See {!String.concat}. *)

val cat : string -> string -> string
(** See {!String.cat}. *)

val equal : t -> t -> bool
(** See {!String.equal}. *)

val compare : t -> t -> int
(** See {!String.compare}. *)

val starts_with : prefix:string -> string -> bool
(** See {!String.starts_with}. *)

val ends_with : suffix:string -> string -> bool
(** See {!String.ends_with}. *)

val contains_from : string -> int -> char -> bool
(** See {!String.contains_from}. *)

val rcontains_from : string -> int -> char -> bool
(** See {!String.rcontains_from}. *)

val contains : string -> char -> bool
(** See {!String.contains}. *)

val sub : string -> pos:int -> len:int -> string
(** See {!String.sub}. *)

val split_on_char : sep:char -> string -> string list
(** See {!String.split_on_char}. *)

val map : f:(char -> char) -> string -> string
(** See {!String.map}. *)

val mapi : f:(int -> char -> char) -> string -> string
(** See {!String.mapi}. *)

val fold_left : f:('acc -> char -> 'acc) -> init:'acc -> string -> 'acc
(** See {!String.fold_left}. *)

val fold_right : f:(char -> 'acc -> 'acc) -> string -> init:'acc -> 'acc
(** See {!String.fold_right}. *)

val for_all : f:(char -> bool) -> string -> bool
(** See {!String.for_all}. *)

val exists : f:(char -> bool) -> string -> bool
(** See {!String.exists}. *)

val trim : string -> string
(** See {!String.trim}. *)

val escaped : string -> string
(** See {!String.escaped}. *)

val uppercase_ascii : string -> string
(** See {!String.uppercase_ascii}. *)

val lowercase_ascii : string -> string
(** See {!String.lowercase_ascii}. *)

val capitalize_ascii : string -> string
(** See {!String.capitalize_ascii}. *)

val uncapitalize_ascii : string -> string
(** See {!String.uncapitalize_ascii}. *)

val iter : f:(char -> unit) -> string -> unit
(** See {!String.iter}. *)

val iteri : f:(int -> char -> unit) -> string -> unit
(** See {!String.iteri}. *)

val index_from : string -> int -> char -> int
(** See {!String.index_from}. *)

val index_from_opt : string -> int -> char -> int option
(** See {!String.index_from_opt}. *)

val rindex_from : string -> int -> char -> int
(** See {!String.rindex_from}. *)

val rindex_from_opt : string -> int -> char -> int option
(** See {!String.rindex_from_opt}. *)

val index : string -> char -> int
(** See {!String.index}. *)

val index_opt : string -> char -> int option
(** See {!String.index_opt}. *)

val rindex : string -> char -> int
(** See {!String.rindex}. *)

val rindex_opt : string -> char -> int option
(** See {!String.rindex_opt}. *)

val to_seq : t -> char Seq.t
(** See {!String.to_seq}. *)

val to_seqi : t -> (int * char) Seq.t
(** See {!String.to_seqi}. *)

val of_seq : char Seq.t -> t
(** See {!String.of_seq}. *)

val get_utf_8_uchar : t -> int -> Uchar.utf_decode
(** See {!String.get_utf_8_uchar}. *)

val is_valid_utf_8 : t -> bool
(** See {!String.is_valid_utf_8}. *)

val get_utf_16be_uchar : t -> int -> Uchar.utf_decode
(** See {!String.get_utf_16be_uchar}. *)

val is_valid_utf_16be : t -> bool
(** See {!String.is_valid_utf_16be}. *)

val get_utf_16le_uchar : t -> int -> Uchar.utf_decode
(** See {!String.get_utf_16le_uchar}. *)

val is_valid_utf_16le : t -> bool
(** See {!String.is_valid_utf_16le}. *)

val edit_distance : ?limit:int -> t -> t -> int
(** See {!String.edit_distance}. *)

val spellcheck : ?max_dist:(string -> int) -> ((string -> unit) -> unit) -> string -> string list
(** See {!String.spellcheck}. *)

val get_uint8 : string -> int -> int
(** See {!String.get_uint8}. *)

val get_int8 : string -> int -> int
(** See {!String.get_int8}. *)

val get_uint16_ne : string -> int -> int
(** See {!String.get_uint16_ne}. *)

val get_uint16_be : string -> int -> int
(** See {!String.get_uint16_be}. *)

val get_uint16_le : string -> int -> int
(** See {!String.get_uint16_le}. *)

val get_int16_ne : string -> int -> int
(** See {!String.get_int16_ne}. *)

val get_int16_be : string -> int -> int
(** See {!String.get_int16_be}. *)

val get_int16_le : string -> int -> int
(** See {!String.get_int16_le}. *)

val get_int32_ne : string -> int -> int32
(** See {!String.get_int32_ne}. *)

val hash : t -> int
(** See {!String.hash}. *)

val seeded_hash : int -> t -> int
(** See {!String.seeded_hash}. *)

val get_int32_be : string -> int -> int32
(** See {!String.get_int32_be}. *)

val get_int32_le : string -> int -> int32
(** See {!String.get_int32_le}. *)

val get_int64_ne : string -> int -> int64
(** See {!String.get_int64_ne}. *)

val get_int64_be : string -> int -> int64
(** See {!String.get_int64_be}. *)

val get_int64_le : string -> int -> int64
(** See {!String.get_int64_le}. *)

external unsafe_get : string -> int -> char = "%string_unsafe_get"
(** See {!String.unsafe_get}. *)

external unsafe_blit : src:string -> src_pos:int -> dst:bytes -> dst_pos:int -> len:int -> unit
  = "caml_blit_string" [@@noalloc]
(** See {!String.unsafe_blit}. *)
