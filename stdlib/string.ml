(* A string is laid out like bytes, so each function here is that of [Bytes]. *)

type t = string

external length : string -> int = "%string_length"
external get : string -> int -> char = "%string_safe_get"
external unsafe_get : string -> int -> char = "%string_unsafe_get"

external unsafe_blit : string -> int -> bytes -> int -> int -> unit = "caml_blit_string"
[@@noalloc]

external view : string -> bytes = "%bytes_of_string"
external freeze : bytes -> string = "%bytes_to_string"
external view_all : string list -> bytes list = "%identity"
external freeze_all : bytes list -> string list = "%identity"

let make n c = freeze (Bytes.make n c)
let init n f = freeze (Bytes.init n f)
let empty = ""
let of_bytes = Bytes.to_string
let to_bytes = Bytes.of_string
let blit = Bytes.blit_string
let cat = ( ^ )
let equal (a : t) b = a = b
let compare (a : t) b = Stdlib.compare a b
let seeded_hash seed (s : t) = Stdlib__Generic_hash.seeded seed s
let hash (s : t) = Stdlib__Generic_hash.unseeded s
let starts_with ~prefix s = Bytes.starts_with ~prefix:(view prefix) (view s)
let ends_with ~suffix s = Bytes.ends_with ~suffix:(view suffix) (view s)
let sub s pos len = if pos = 0 && len = length s then s else Bytes.sub_string (view s) pos len

let concat separator = function
  | [ only ] -> only
  | parts -> freeze (Bytes.concat (view separator) (view_all parts))

let split_on_char separator s =
  if Bytes.contains (view s) separator then freeze_all (Bytes.split_on_char separator (view s))
  else [ s ]

(* Traversal *)

let map f s = freeze (Bytes.map f (view s))
let mapi f s = freeze (Bytes.mapi f (view s))
let fold_left f acc s = Bytes.fold_left f acc (view s)
let fold_right f s acc = Bytes.fold_right f (view s) acc
let for_all p s = Bytes.for_all p (view s)
let exists p s = Bytes.exists p (view s)
let iter f s = Bytes.iter f (view s)
let iteri f s = Bytes.iteri f (view s)
let to_seq s = Bytes.to_seq (view s)
let to_seqi s = Bytes.to_seqi (view s)
let of_seq chars = freeze (Bytes.of_seq chars)

(* Text *)

let trim s =
  let is_kept i = Char.Ascii.is_graphic (unsafe_get s i) in
  if s = "" || (is_kept 0 && is_kept (length s - 1)) then s
  else
    let trimmed = freeze (Bytes.trim (view s)) in
    if length trimmed = length s then s else trimmed

let escaped s = freeze (Bytes.unsafe_escape (view s))
let uppercase_ascii s = freeze (Bytes.uppercase_ascii (view s))
let lowercase_ascii s = freeze (Bytes.lowercase_ascii (view s))
let capitalize_ascii s = freeze (Bytes.capitalize_ascii (view s))
let uncapitalize_ascii s = freeze (Bytes.uncapitalize_ascii (view s))
let edit_distance = Stdlib__Edit_distance.between
let spellcheck = Stdlib__Edit_distance.closest

(* Searching *)

let contains s c = Bytes.contains (view s) c
let index s c = Bytes.index (view s) c
let index_opt s c = Bytes.index_opt (view s) c
let rindex s c = Bytes.rindex (view s) c
let rindex_opt s c = Bytes.rindex_opt (view s) c
let contains_from s i c = Bytes.contains_from (view s) i c
let rcontains_from s i c = Bytes.rcontains_from (view s) i c
let index_from s i c = Bytes.index_from (view s) i c
let index_from_opt s i c = Bytes.index_from_opt (view s) i c
let rindex_from s i c = Bytes.rindex_from (view s) i c
let rindex_from_opt s i c = Bytes.rindex_from_opt (view s) i c

(* Decoding *)

let get_utf_8_uchar s i = Bytes.get_utf_8_uchar (view s) i
let is_valid_utf_8 s = Bytes.is_valid_utf_8 (view s)
let get_utf_16be_uchar s i = Bytes.get_utf_16be_uchar (view s) i
let is_valid_utf_16be s = Bytes.is_valid_utf_16be (view s)
let get_utf_16le_uchar s i = Bytes.get_utf_16le_uchar (view s) i
let is_valid_utf_16le s = Bytes.is_valid_utf_16le (view s)
let[@inline] get_uint8 s i = Bytes.get_uint8 (view s) i
let[@inline] get_int8 s i = Bytes.get_int8 (view s) i
let[@inline] get_uint16_ne s i = Bytes.get_uint16_ne (view s) i
let[@inline] get_uint16_be s i = Bytes.get_uint16_be (view s) i
let[@inline] get_uint16_le s i = Bytes.get_uint16_le (view s) i
let[@inline] get_int16_ne s i = Bytes.get_int16_ne (view s) i
let[@inline] get_int16_be s i = Bytes.get_int16_be (view s) i
let[@inline] get_int16_le s i = Bytes.get_int16_le (view s) i
let[@inline] get_int32_ne s i = Bytes.get_int32_ne (view s) i
let[@inline] get_int32_be s i = Bytes.get_int32_be (view s) i
let[@inline] get_int32_le s i = Bytes.get_int32_le (view s) i
let[@inline] get_int64_ne s i = Bytes.get_int64_ne (view s) i
let[@inline] get_int64_be s i = Bytes.get_int64_be (view s) i
let[@inline] get_int64_le s i = Bytes.get_int64_le (view s) i
