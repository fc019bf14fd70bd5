open CamlinternalFormatBasics

(* [Int64] uses this unit, and [Bytes] and [String] use [Int64]. *)
external length : string -> int = "%string_length"
external get : string -> int -> char = "%string_unsafe_get"
external create : int -> bytes = "caml_create_bytes"
external set : bytes -> int -> char -> unit = "%bytes_unsafe_set"
external freeze : bytes -> string = "%bytes_to_string"
external widen : int -> int64 = "%int64_of_int"
external narrow : int64 -> int = "%int64_to_int"
external ( -% ) : int64 -> int64 -> int64 = "%int64_sub"
external ( *% ) : int64 -> int64 -> int64 = "%int64_mul"
external ( /% ) : int64 -> int64 -> int64 = "%int64_div"
external ( <<% ) : int64 -> int -> int64 = "%int64_lsl"
external ( >>% ) : int64 -> int -> int64 = "%int64_lsr"

let unsigned_decimal n =
  if n >>% 62 = 0L then string_of_int (narrow n)
  else
    let tens = (n >>% 1) /% 5L in
    string_of_int (narrow tens) ^ string_of_int (narrow (n -% (tens *% 10L)))

let of_int64 n =
  if widen (narrow n) = n then string_of_int (narrow n)
  else if n < 0L then "-" ^ unsigned_decimal (0L -% n)
  else unsigned_decimal n

(* Writes [n] in the base whose digits stand for [step] bits. *)
let in_power_of_two alphabet step n =
  let size = ref 1 in
  while !size * step < 64 && n >>% (!size * step) <> 0L do
    incr size
  done;
  let text = create !size in
  for place = 0 to !size - 1 do
    let digit = narrow (n >>% (place * step)) land ((1 lsl step) - 1) in
    set text (!size - 1 - place) (get alphabet digit)
  done;
  freeze text

let lower_hexadecimal n = in_power_of_two "0123456789abcdef" 4 n
let upper_hexadecimal n = in_power_of_two "0123456789ABCDEF" 4 n
let octal n = in_power_of_two "01234567" 3 n

let with_digits digits text =
  let at = Stdlib__Padding.prefix_length text in
  let missing = digits - (length text - at) in
  if missing > 0 then Stdlib__Padding.insert text ~at missing '0' else text

let group_thousands text =
  let start = Stdlib__Padding.prefix_length text in
  let rec group text at =
    if at <= start then text else group (Stdlib__Padding.insert text ~at 1 '_') (at - 3)
  in
  group text (length text - 3)

let convert style ~bits ~digits n =
  let unsigned = n <<% 64 - bits >>% 64 - bits in
  let text =
    match style with
    | Int_d | Int_i -> of_int64 n
    | Int_pd | Int_pi -> if n < 0L then of_int64 n else "+" ^ of_int64 n
    | Int_sd | Int_si -> if n < 0L then of_int64 n else " " ^ of_int64 n
    | Int_Cd | Int_Ci -> group_thousands (of_int64 n)
    | Int_u -> unsigned_decimal unsigned
    | Int_Cu -> group_thousands (unsigned_decimal unsigned)
    | Int_x -> lower_hexadecimal unsigned
    | Int_X -> upper_hexadecimal unsigned
    | Int_o -> octal unsigned
    | (Int_Cx | Int_CX | Int_Co) when n = 0L -> "0"
    | Int_Cx -> "0x" ^ lower_hexadecimal unsigned
    | Int_CX -> "0X" ^ upper_hexadecimal unsigned
    | Int_Co -> "0" ^ octal unsigned
  in
  if digits > 1 then with_digits digits text else text
