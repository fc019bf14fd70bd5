open CamlinternalFormatBasics

external format_float : string -> float -> string = "caml_format_float"

external bits_of_float : float -> int64
  = "caml_int64_bits_of_float" "caml_int64_bits_of_float_unboxed" [@@unboxed] [@@noalloc]

external narrow : int64 -> int = "%int64_to_int"

let default_precision (_, kind) = match kind with Float_F -> 12 | _ -> -6
let positive_sign = function Float_flag_ -> "" | Float_flag_p -> "+" | Float_flag_s -> " "

let signed flag x text =
  if bits_of_float x < 0L then "-" ^ text
  else if flag = Float_flag_ then text
  else positive_sign flag ^ text

let general flag precision letter x =
  format_float ("%" ^ positive_sign flag ^ "." ^ string_of_int precision ^ letter) x

let rec power_of_ten n = if n = 0 then 1 else 10 * power_of_ten (n - 1)

(* Writes [n / 10^precision] with exactly [precision] decimals. *)
let with_point n precision =
  let digits = Stdlib__Padding.pad Zeros (precision + 1) (string_of_int n) in
  if precision = 0 then digits
  else Stdlib__Padding.insert digits ~at:(String.length digits - precision) 1 '.'

(* Scaling rounds once, and rounding is monotonic. So while halves are representable, the scaled
   value is on the same side of a half as the exact one, unless it lands right on it. *)
let fixed flag precision x =
  let scaled = if precision > 18 then infinity else abs_float x *. float (power_of_ten precision) in
  if not (scaled < 1e15) then general flag precision "f" x
  else
    let whole = truncate scaled in
    let fraction = scaled -. float whole in
    if fraction = 0.5 then general flag precision "f" x
    else signed flag x (with_point (if fraction > 0.5 then whole + 1 else whole) precision)

let fraction_digits = 13

let shift_to_nearest_even n shift =
  let kept = n lsr shift and dropped = n land ((1 lsl shift) - 1) and half = 1 lsl (shift - 1) in
  if dropped > half || (dropped = half && kept land 1 = 1) then kept + 1 else kept

let rec needed_digits mantissa digits =
  if digits > 0 && mantissa land 15 = 0 then needed_digits (mantissa lsr 4) (digits - 1) else digits

let finite_hexadecimal precision x =
  let bits = narrow (bits_of_float x) in
  let biased = bits lsr 52 and fraction = bits land ((1 lsl 52) - 1) in
  let mantissa = if biased = 0 then fraction else fraction lor (1 lsl 52) in
  let exponent = if mantissa = 0 then 0 else max biased 1 - 1023 in
  let digits = if precision < 0 then needed_digits mantissa fraction_digits else precision in
  let kept = min digits fraction_digits in
  let dropped_bits = 4 * (fraction_digits - kept) in
  let rounded =
    if dropped_bits = 0 then mantissa else shift_to_nearest_even mantissa dropped_bits
  in
  let digit i =
    if i > kept then '0' else "0123456789abcdef".[(rounded lsr (4 * (kept - i))) land 15]
  in
  let body = String.init (digits + 1) digit in
  let body = if digits = 0 then body else Stdlib__Padding.insert body ~at:1 1 '.' in
  "0x" ^ body ^ (if exponent < 0 then "p" else "p+") ^ string_of_int exponent

let hexadecimal flag precision x =
  signed flag x
    (if x <> x then "nan"
     else if abs_float x = infinity then "infinity"
     else finite_hexadecimal precision x)

let with_dot text = if String.exists (fun c -> c = '.' || c = 'e') text then text else text ^ "."

let convert (flag, kind) ~precision x =
  match kind with
  | Float_f -> fixed flag (abs precision) x
  | Float_e -> general flag (abs precision) "e" x
  | Float_E -> general flag (abs precision) "E" x
  | Float_g -> general flag (abs precision) "g" x
  | Float_G -> general flag (abs precision) "G" x
  | Float_h -> hexadecimal flag precision x
  | Float_H -> String.uppercase_ascii (hexadecimal flag precision x)
  | (Float_F | Float_CF) when x <> x -> "nan"
  | (Float_F | Float_CF) when x = infinity -> "infinity"
  | (Float_F | Float_CF) when x = neg_infinity -> "neg_infinity"
  | Float_F -> with_dot (general flag (abs precision) "g" x)
  | Float_CF -> hexadecimal flag precision x
