(** IEEE 754 numbers of double precision. Angles are in radians. *)

val zero : float
(** 0. *)

val one : float
(** 1. *)

val minus_one : float
(** -1. *)

external neg : float -> float = "%negfloat"
(** Negation. *)

external add : float -> float -> float = "%addfloat"
(** Addition. *)

external sub : float -> float -> float = "%subfloat"
(** Subtraction. *)

external mul : float -> float -> float = "%mulfloat"
(** Multiplication. *)

external div : float -> float -> float = "%divfloat"
(** Division. *)

external fma : float -> float -> float -> float
  = "caml_fma_float" "caml_fma" [@@unboxed] [@@noalloc]
(** [x * y + z], rounded once. *)

external rem : float -> float -> float = "caml_fmod_float" "fmod" [@@unboxed] [@@noalloc]
(** The remainder of a division that rounds towards zero. *)

val succ : float -> float
(** The next float upwards. *)

val pred : float -> float
(** The next float downwards. *)

external abs : float -> float = "%absfloat"
(** The magnitude. *)

val infinity : float
(** Greater than every finite number. *)

val neg_infinity : float
(** Less than every finite number. *)

val nan : float
(** Not a number; the same as {!quiet_nan}. *)

val signaling_nan : float
(** A NaN whose quiet bit is clear. *)

val quiet_nan : float
(** A NaN whose quiet bit is set. *)

val pi : float
(** The float nearest to pi. *)

val max_float : float
(** The greatest finite float. *)

val min_float : float
(** The least positive normal float. *)

val epsilon : float
(** The gap between 1 and the next float. *)

val is_finite : float -> bool
(** Neither infinite nor NaN? *)

val is_infinite : float -> bool
(** One of the two infinities? *)

val is_nan : float -> bool
(** Not a number? *)

val is_integer : float -> bool
(** Finite, with no fraction? *)

external of_int : int -> float = "%floatofint"
(** The nearest float. *)

external to_int : float -> int = "%intoffloat"
(** Drops the fraction; unspecified out of range. *)

external of_string : string -> float = "caml_float_of_string"
(** Reads a decimal or hexadecimal literal. Raises [Failure]. *)

val of_string_opt : string -> float option
(** As {!of_string}, returning an option. *)

val to_string : float -> string
(** In decimal, to twelve significant digits. *)

type fpclass = Stdlib.fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan

external classify_float : (float [@unboxed]) -> fpclass
  = "caml_classify_float" "caml_classify_float_unboxed" [@@noalloc]
(** The kind of number. *)

external pow : float -> float -> float = "caml_power_float" "pow" [@@unboxed] [@@noalloc]
(** Raises to a power. *)

external sqrt : float -> float = "caml_sqrt_float" "sqrt" [@@unboxed] [@@noalloc]
(** Square root. *)

external cbrt : float -> float = "caml_cbrt_float" "caml_cbrt" [@@unboxed] [@@noalloc]
(** Cube root. *)

external exp : float -> float = "caml_exp_float" "exp" [@@unboxed] [@@noalloc]
(** e to a power. *)

external exp2 : float -> float = "caml_exp2_float" "caml_exp2" [@@unboxed] [@@noalloc]
(** 2 to a power. *)

external log : float -> float = "caml_log_float" "log" [@@unboxed] [@@noalloc]
(** Logarithm to base e. *)

external log10 : float -> float = "caml_log10_float" "log10" [@@unboxed] [@@noalloc]
(** Logarithm to base 10. *)

external log2 : float -> float = "caml_log2_float" "caml_log2" [@@unboxed] [@@noalloc]
(** Logarithm to base 2. *)

external expm1 : float -> float = "caml_expm1_float" "caml_expm1" [@@unboxed] [@@noalloc]
(** [exp x - 1], accurate near zero. *)

external log1p : float -> float = "caml_log1p_float" "caml_log1p" [@@unboxed] [@@noalloc]
(** [log (1 + x)], accurate near zero. *)

external cos : float -> float = "caml_cos_float" "cos" [@@unboxed] [@@noalloc]
(** Cosine. *)

external sin : float -> float = "caml_sin_float" "sin" [@@unboxed] [@@noalloc]
(** Sine. *)

external tan : float -> float = "caml_tan_float" "tan" [@@unboxed] [@@noalloc]
(** Tangent. *)

external acos : float -> float = "caml_acos_float" "acos" [@@unboxed] [@@noalloc]
(** Inverse cosine. *)

external asin : float -> float = "caml_asin_float" "asin" [@@unboxed] [@@noalloc]
(** Inverse sine. *)

external atan : float -> float = "caml_atan_float" "atan" [@@unboxed] [@@noalloc]
(** Inverse tangent. *)

external atan2 : float -> float -> float = "caml_atan2_float" "atan2" [@@unboxed] [@@noalloc]
(** [atan2 y x] is the angle of the point at [x], [y]. *)

external hypot : float -> float -> float = "caml_hypot_float" "caml_hypot" [@@unboxed] [@@noalloc]
(** The length of a vector, without needless overflow. *)

external cosh : float -> float = "caml_cosh_float" "cosh" [@@unboxed] [@@noalloc]
(** Hyperbolic cosine. *)

external sinh : float -> float = "caml_sinh_float" "sinh" [@@unboxed] [@@noalloc]
(** Hyperbolic sine. *)

external tanh : float -> float = "caml_tanh_float" "tanh" [@@unboxed] [@@noalloc]
(** Hyperbolic tangent. *)

external acosh : float -> float = "caml_acosh_float" "caml_acosh" [@@unboxed] [@@noalloc]
(** Inverse hyperbolic cosine. *)

external asinh : float -> float = "caml_asinh_float" "caml_asinh" [@@unboxed] [@@noalloc]
(** Inverse hyperbolic sine. *)

external atanh : float -> float = "caml_atanh_float" "caml_atanh" [@@unboxed] [@@noalloc]
(** Inverse hyperbolic tangent. *)

external erf : float -> float = "caml_erf_float" "caml_erf" [@@unboxed] [@@noalloc]
(** The error function. *)

external erfc : float -> float = "caml_erfc_float" "caml_erfc" [@@unboxed] [@@noalloc]
(** [1 - erf x], accurate for large [x]. *)

external trunc : float -> float = "caml_trunc_float" "caml_trunc" [@@unboxed] [@@noalloc]
(** Rounds towards zero. *)

external round : float -> float = "caml_round_float" "caml_round" [@@unboxed] [@@noalloc]
(** Rounds to the nearest integer, halves away from zero. *)

external ceil : float -> float = "caml_ceil_float" "ceil" [@@unboxed] [@@noalloc]
(** Rounds upwards. *)

external floor : float -> float = "caml_floor_float" "floor" [@@unboxed] [@@noalloc]
(** Rounds downwards. *)

external next_after : float -> float -> float
  = "caml_nextafter_float" "caml_nextafter" [@@unboxed] [@@noalloc]
(** The neighbour of the first argument in the direction of the second. *)

external copy_sign : float -> float -> float
  = "caml_copysign_float" "caml_copysign" [@@unboxed] [@@noalloc]
(** The magnitude of the first with the sign of the second. *)

external sign_bit : (float [@unboxed]) -> bool = "caml_signbit_float" "caml_signbit" [@@noalloc]
(** Is the sign negative? Zeros and NaNs have one too. *)

external frexp : float -> float * int = "caml_frexp_float"
(** A fraction from 0.5 to below 1 in magnitude, and the power of two that scales it. *)

external ldexp : (float [@unboxed]) -> (int [@untagged]) -> (float [@unboxed])
  = "caml_ldexp_float" "caml_ldexp_float_unboxed" [@@noalloc]
(** Multiplies by a power of two. *)

external modf : float -> float * float = "caml_modf_float"
(** The fractional part and the integral part. *)

type t = float

val compare : t -> t -> int
(** A total order, with NaN equal to itself and below all else. *)

val equal : t -> t -> bool
(** Equality under {!compare}. *)

val min : t -> t -> t
(** The lesser, with [-0.] below [0.]; NaN if either is. *)

val max : float -> float -> float
(** The greater, with [0.] above [-0.]; NaN if either is. *)

val min_max : float -> float -> float * float
(** {!min} and {!max} together. *)

val min_num : t -> t -> t
(** As {!min}, but ignores a single NaN. *)

val max_num : t -> t -> t
(** As {!max}, but ignores a single NaN. *)

val min_max_num : float -> float -> float * float
(** {!min_num} and {!max_num} together. *)

val seeded_hash : int -> t -> int
(** Agrees with [Hashtbl.seeded_hash]. *)

val hash : t -> int
(** Agrees with [Hashtbl.hash]. *)

module Array : module type of Stdlib__Float_array
(** Arrays of unboxed floats. *)

module ArrayLabels : module type of Stdlib__Float_arrayLabels
(** {!Array}, with labelled arguments. *)
