(** Integers of 64 bits, whose arithmetic wraps around. *)

val zero : int64
(** 0. *)

val one : int64
(** 1. *)

val minus_one : int64
(** -1. *)

external neg : int64 -> int64 = "%int64_neg"
(** Negation. *)

external add : int64 -> int64 -> int64 = "%int64_add"
(** Addition. *)

external sub : int64 -> int64 -> int64 = "%int64_sub"
(** Subtraction. *)

external mul : int64 -> int64 -> int64 = "%int64_mul"
(** Multiplication. *)

external div : int64 -> int64 -> int64 = "%int64_div"
(** Division, rounding towards zero. Raises [Division_by_zero]. *)

val unsigned_div : int64 -> int64 -> int64
(** As {!div}, reading both operands as unsigned. *)

external rem : int64 -> int64 -> int64 = "%int64_mod"
(** The remainder of {!div}, with the sign of the dividend. *)

val unsigned_rem : int64 -> int64 -> int64
(** As {!rem}, reading both operands as unsigned. *)

val succ : int64 -> int64
(** Adds one. *)

val pred : int64 -> int64
(** Subtracts one. *)

val abs : int64 -> int64
(** The magnitude; {!min_int} is left as it is. *)

val max_int : int64
(** The greatest value. *)

val min_int : int64
(** The least value. *)

external logand : int64 -> int64 -> int64 = "%int64_and"
(** Bitwise and. *)

external logor : int64 -> int64 -> int64 = "%int64_or"
(** Bitwise or. *)

external logxor : int64 -> int64 -> int64 = "%int64_xor"
(** Bitwise exclusive or. *)

val lognot : int64 -> int64
(** Flips every bit. *)

external shift_left : int64 -> int -> int64 = "%int64_lsl"
(** Shifts left, by a count that must be below the width. *)

external shift_right : int64 -> int -> int64 = "%int64_asr"
(** Shifts right, copying the sign bit. *)

external shift_right_logical : int64 -> int -> int64 = "%int64_lsr"
(** Shifts right, bringing in zeros. *)

external of_int : int -> int64 = "%int64_of_int"
(** Converts from [int], keeping the low bits. *)

external to_int : int64 -> int = "%int64_to_int"
(** Converts to [int], keeping the low bits. *)

val unsigned_to_int : int64 -> int option
(** The unsigned reading, if it fits in an [int]. *)

external of_float : float -> int64
  = "caml_int64_of_float" "caml_int64_of_float_unboxed" [@@unboxed] [@@noalloc]
(** Drops the fraction; unspecified out of range. *)

external to_float : int64 -> float
  = "caml_int64_to_float" "caml_int64_to_float_unboxed" [@@unboxed] [@@noalloc]
(** The nearest float. *)

external of_int32 : int32 -> int64 = "%int64_of_int32"
(** Extends the sign. *)

external to_int32 : int64 -> int32 = "%int64_to_int32"
(** Keeps the low 32 bits. *)

external of_nativeint : nativeint -> int64 = "%int64_of_nativeint"
(** Converts from a machine word. *)

external to_nativeint : int64 -> nativeint = "%int64_to_nativeint"
(** Converts to a machine word. *)

external of_string : string -> int64 = "caml_int64_of_string"
(** Reads an integer literal, or an unsigned one after [0u]. Raises [Failure]. *)

val of_string_opt : string -> int64 option
(** As {!of_string}, returning an option. *)

val to_string : int64 -> string
(** In decimal. *)

external bits_of_float : float -> int64
  = "caml_int64_bits_of_float" "caml_int64_bits_of_float_unboxed" [@@unboxed] [@@noalloc]
(** The IEEE 754 encoding of a float at this width. *)

external float_of_bits : int64 -> float
  = "caml_int64_float_of_bits" "caml_int64_float_of_bits_unboxed" [@@unboxed] [@@noalloc]
(** The inverse of {!bits_of_float}. *)

type t = int64

val compare : t -> t -> int
(** The signed order: -1, 0 or 1. *)

val unsigned_compare : t -> t -> int
(** As {!compare}, reading both operands as unsigned. *)

val equal : t -> t -> bool
(** Equality. *)

val min : t -> t -> t
(** The lesser. *)

val max : t -> t -> t
(** The greater. *)

val seeded_hash : int -> t -> int
(** Agrees with [Hashtbl.seeded_hash]. *)

val hash : t -> int
(** Agrees with [Hashtbl.hash]. *)
