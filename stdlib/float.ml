type t = float
type fpclass = Stdlib.fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan

external neg : float -> float = "%negfloat"
external add : float -> float -> float = "%addfloat"
external sub : float -> float -> float = "%subfloat"
external mul : float -> float -> float = "%mulfloat"
external div : float -> float -> float = "%divfloat"
external fma : float -> float -> float -> float
  = "caml_fma_float" "caml_fma" [@@unboxed] [@@noalloc]
external rem : float -> float -> float = "caml_fmod_float" "fmod" [@@unboxed] [@@noalloc]
external abs : float -> float = "%absfloat"
external of_int : int -> float = "%floatofint"
external to_int : float -> int = "%intoffloat"
external of_string : string -> float = "caml_float_of_string"
external classify_float : (float [@unboxed]) -> fpclass
  = "caml_classify_float" "caml_classify_float_unboxed" [@@noalloc]
external pow : float -> float -> float = "caml_power_float" "pow" [@@unboxed] [@@noalloc]
external sqrt : float -> float = "caml_sqrt_float" "sqrt" [@@unboxed] [@@noalloc]
external cbrt : float -> float = "caml_cbrt_float" "caml_cbrt" [@@unboxed] [@@noalloc]
external exp : float -> float = "caml_exp_float" "exp" [@@unboxed] [@@noalloc]
external exp2 : float -> float = "caml_exp2_float" "caml_exp2" [@@unboxed] [@@noalloc]
external log : float -> float = "caml_log_float" "log" [@@unboxed] [@@noalloc]
external log10 : float -> float = "caml_log10_float" "log10" [@@unboxed] [@@noalloc]
external log2 : float -> float = "caml_log2_float" "caml_log2" [@@unboxed] [@@noalloc]
external expm1 : float -> float = "caml_expm1_float" "caml_expm1" [@@unboxed] [@@noalloc]
external log1p : float -> float = "caml_log1p_float" "caml_log1p" [@@unboxed] [@@noalloc]
external cos : float -> float = "caml_cos_float" "cos" [@@unboxed] [@@noalloc]
external sin : float -> float = "caml_sin_float" "sin" [@@unboxed] [@@noalloc]
external tan : float -> float = "caml_tan_float" "tan" [@@unboxed] [@@noalloc]
external acos : float -> float = "caml_acos_float" "acos" [@@unboxed] [@@noalloc]
external asin : float -> float = "caml_asin_float" "asin" [@@unboxed] [@@noalloc]
external atan : float -> float = "caml_atan_float" "atan" [@@unboxed] [@@noalloc]
external atan2 : float -> float -> float = "caml_atan2_float" "atan2" [@@unboxed] [@@noalloc]
external hypot : float -> float -> float = "caml_hypot_float" "caml_hypot" [@@unboxed] [@@noalloc]
external cosh : float -> float = "caml_cosh_float" "cosh" [@@unboxed] [@@noalloc]
external sinh : float -> float = "caml_sinh_float" "sinh" [@@unboxed] [@@noalloc]
external tanh : float -> float = "caml_tanh_float" "tanh" [@@unboxed] [@@noalloc]
external acosh : float -> float = "caml_acosh_float" "caml_acosh" [@@unboxed] [@@noalloc]
external asinh : float -> float = "caml_asinh_float" "caml_asinh" [@@unboxed] [@@noalloc]
external atanh : float -> float = "caml_atanh_float" "caml_atanh" [@@unboxed] [@@noalloc]
external erf : float -> float = "caml_erf_float" "caml_erf" [@@unboxed] [@@noalloc]
external erfc : float -> float = "caml_erfc_float" "caml_erfc" [@@unboxed] [@@noalloc]
external trunc : float -> float = "caml_trunc_float" "caml_trunc" [@@unboxed] [@@noalloc]
external round : float -> float = "caml_round_float" "caml_round" [@@unboxed] [@@noalloc]
external ceil : float -> float = "caml_ceil_float" "ceil" [@@unboxed] [@@noalloc]
external floor : float -> float = "caml_floor_float" "floor" [@@unboxed] [@@noalloc]
external next_after : float -> float -> float
  = "caml_nextafter_float" "caml_nextafter" [@@unboxed] [@@noalloc]
external copy_sign : float -> float -> float
  = "caml_copysign_float" "caml_copysign" [@@unboxed] [@@noalloc]
external sign_bit : (float [@unboxed]) -> bool = "caml_signbit_float" "caml_signbit" [@@noalloc]
external frexp : float -> float * int = "caml_frexp_float"
external ldexp : (float [@unboxed]) -> (int [@untagged]) -> (float [@unboxed])
  = "caml_ldexp_float" "caml_ldexp_float_unboxed" [@@noalloc]
external modf : float -> float * float = "caml_modf_float"

let zero = 0.
let one = 1.
let minus_one = -1.
let infinity = Stdlib.infinity
let neg_infinity = Stdlib.neg_infinity
let nan = Stdlib.nan
let quiet_nan = nan
let signaling_nan = Int64.float_of_bits 0x7FF0_0000_0000_0001L
let pi = 3.14159265358979323846
let max_float = Stdlib.max_float
let min_float = Stdlib.min_float
let epsilon = epsilon_float
let succ x = next_after x infinity
let pred x = next_after x neg_infinity
let is_finite x = abs x < infinity
let is_infinite x = abs x = infinity
let is_nan (x : t) = x <> x
let is_integer x = is_finite x && trunc x = x
let of_string_opt = float_of_string_opt
let to_string = string_of_float
let compare (x : t) y = Stdlib.compare x y
let equal x y = compare x y = 0
let seeded_hash seed (x : t) = Stdlib__Generic_hash.seeded seed x
let hash (x : t) = Stdlib__Generic_hash.unseeded x

(* Plain comparisons settle most calls of [min] and [max]. That leaves equal numbers, where only
   the sign of a zero matters, and NaNs, where the signs decide which of two is returned. *)

let[@inline] only_second_is_positive x y = Int64.(bits_of_float x < 0L && bits_of_float y >= 0L)

let[@inline] min_of_unordered x y =
  if only_second_is_positive x y then (if is_nan y then y else x)
  else if is_nan x then x
  else y

let[@inline] max_of_unordered x y =
  if only_second_is_positive x y then (if is_nan x then x else y)
  else if is_nan y then y
  else x

let[@inline] min (x : t) y = if x < y then x else if y < x then y else min_of_unordered x y
let[@inline] max (x : t) y = if x < y then y else if y < x then x else max_of_unordered x y
let min_max x y = if is_nan x || is_nan y then (nan, nan) else (min x y, max x y)

let[@inline] prefer_number choose x y =
  if is_nan x = is_nan y then choose x y else if is_nan x then y else x

let min_num x y = prefer_number min x y
let max_num x y = prefer_number max x y
let min_max_num x y = (min_num x y, max_num x y)

module Array = Stdlib__Float_array
module ArrayLabels = Stdlib__Float_arrayLabels
