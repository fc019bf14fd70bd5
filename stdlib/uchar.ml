type t = int

external format_int : string -> int -> string = "caml_format_int"

let min = 0
let max = 0x10FFFF
let bom = 0xFEFF
let rep = 0xFFFD
let before_surrogates = 0xD7FF
let after_surrogates = 0xE000
let[@inline never] reject u reason = invalid_arg ("U+" ^ format_int "%04X" u ^ reason)

let succ u =
  if u = max then reject u " has no successor"
  else if u = before_surrogates then after_surrogates
  else u + 1

let pred u =
  if u = min then reject u " has no predecessor"
  else if u = after_surrogates then before_surrogates
  else u - 1

let is_valid n = if n <= before_surrogates then n >= min else n >= after_surrogates && n <= max

let[@inline never] not_a_scalar n =
  invalid_arg (format_int "%X" n ^ " is not a Unicode scalar value")

let of_int n = if is_valid n then n else not_a_scalar n
let unsafe_of_int n = n
let to_int u = u
let is_char u = u <= 0xFF
let of_char c = Char.code c
let unsafe_to_char u = Char.unsafe_chr u
let to_char u = if is_char u then unsafe_to_char u else reject u " is not a latin1 character"
let equal (x : t) y = x = y
let compare (x : t) y = Stdlib.compare x y
let seeded_hash seed (x : t) = Stdlib__Generic_hash.seeded seed x
let hash (x : t) = Stdlib__Generic_hash.unseeded x

(* From the lowest bit up: three bits of length, one of validity, then the character. *)
type utf_decode = int

let valid_bit = 0b1000
let utf_decode length u = (u lsl 4) lor valid_bit lor length
let utf_decode_invalid length = (rep lsl 4) lor length
let utf_decode_is_valid decode = decode land valid_bit <> 0
let utf_decode_uchar decode = decode lsr 4
let utf_decode_length decode = decode land 0b111

let utf_8_decode_length_of_byte = function
  | '\x00' .. '\x7F' -> 1
  | '\xC2' .. '\xDF' -> 2
  | '\xE0' .. '\xEF' -> 3
  | '\xF0' .. '\xF4' -> 4
  | _ -> 0

let max_utf_8_decode_length = 4

let utf_8_byte_length u =
  if u < 0x80 then 1 else if u < 0x800 then 2 else if u < 0x10000 then 3 else 4

let utf_16_byte_length u = if u < 0x10000 then 2 else 4
