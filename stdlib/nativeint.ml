type t = nativeint

external neg : nativeint -> nativeint = "%nativeint_neg"
external add : nativeint -> nativeint -> nativeint = "%nativeint_add"
external sub : nativeint -> nativeint -> nativeint = "%nativeint_sub"
external mul : nativeint -> nativeint -> nativeint = "%nativeint_mul"
external div : nativeint -> nativeint -> nativeint = "%nativeint_div"
external rem : nativeint -> nativeint -> nativeint = "%nativeint_mod"
external logand : nativeint -> nativeint -> nativeint = "%nativeint_and"
external logor : nativeint -> nativeint -> nativeint = "%nativeint_or"
external logxor : nativeint -> nativeint -> nativeint = "%nativeint_xor"
external shift_left : nativeint -> int -> nativeint = "%nativeint_lsl"
external shift_right : nativeint -> int -> nativeint = "%nativeint_asr"
external shift_right_logical : nativeint -> int -> nativeint = "%nativeint_lsr"
external of_int : int -> nativeint = "%nativeint_of_int"
external to_int : nativeint -> int = "%nativeint_to_int"
external of_float : float -> nativeint
  = "caml_nativeint_of_float" "caml_nativeint_of_float_unboxed" [@@unboxed] [@@noalloc]
external to_float : nativeint -> float
  = "caml_nativeint_to_float" "caml_nativeint_to_float_unboxed" [@@unboxed] [@@noalloc]
external of_int32 : int32 -> nativeint = "%nativeint_of_int32"
external to_int32 : nativeint -> int32 = "%nativeint_to_int32"
external of_string : string -> nativeint = "caml_nativeint_of_string"

let size = 64
let zero = 0n
let one = 1n
let minus_one = -1n
let max_int = 0x7FFF_FFFF_FFFF_FFFFn
let min_int = 0x8000_0000_0000_0000n
let succ n = add n one
let pred n = sub n one
let abs n = if n < zero then neg n else n
let lognot n = logxor n minus_one
let equal (x : t) y = x = y
let compare (x : t) y = Stdlib.compare x y
let min (x : t) y = if y < x then y else x
let max (x : t) y = if y > x then y else x
let seeded_hash seed (x : t) = Stdlib__Generic_hash.seeded seed x
let hash (x : t) = Stdlib__Generic_hash.unseeded x
let of_string_opt text = match of_string text with n -> Some n | exception Failure _ -> None

(* Every target has 64-bit words, so the rest is [Int64]'s. *)
let[@inline] wide n = Int64.of_nativeint n
let to_string n = Int64.to_string (wide n)
let unsigned_to_int n = Int64.unsigned_to_int (wide n)
let unsigned_compare a b = Int64.unsigned_compare (wide a) (wide b)
let unsigned_div a b = Int64.to_nativeint (Int64.unsigned_div (wide a) (wide b))
let unsigned_rem a b = Int64.to_nativeint (Int64.unsigned_rem (wide a) (wide b))
