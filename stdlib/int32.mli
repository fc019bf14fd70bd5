(** Integers of 32 bits, whose arithmetic wraps around. *)

val zero : int32
(** 0. *)

val one : int32
(** 1. *)

val minus_one : int32
(** -1. *)

external neg : int32 -> int32 = "%int32_neg"
(** Negation. *)

external add : int32 -> int32 -> int32 = "%int32_add"
(** Addition. *)

external sub : int32 -> int32 -> int32 = "%int32_sub"
(** Subtraction. *)

external mul : int32 -> int32 -> int32 = "%int32_mul"
(** Multiplication. *)

external div : int32 -> int32 -> int32 = "%int32_div"
(** Division, rounding towards zero. Raises [Division_by_zero]. *)

val unsigned_div : int32 -> int32 -> int32
(** As {!div}, reading both operands as unsigned. *)

external rem : int32 -> int32 -> int32 = "%int32_mod"
(** The remainder of {!div}, with the sign of the dividend. *)

val unsigned_rem : int32 -> int32 -> int32
(** As {!rem}, reading both operands as unsigned. *)

val succ : int32 -> int32
(** Adds one. *)

val pred : int32 -> int32
(** Subtracts one. *)

val abs : int32 -> int32
(** The magnitude; {!min_int} is left as it is. *)

val max_int : int32
(** The greatest value. *)

val min_int : int32
(** The least value. *)

external logand : int32 -> int32 -> int32 = "%int32_and"
(** Bitwise and. *)

external logor : int32 -> int32 -> int32 = "%int32_or"
(** Bitwise or. *)

external logxor : int32 -> int32 -> int32 = "%int32_xor"
(** Bitwise exclusive or. *)

val lognot : int32 -> int32
(** Flips every bit. *)

external shift_left : int32 -> int -> int32 = "%int32_lsl"
(** Shifts left, by a count that must be below the width. *)

external shift_right : int32 -> int -> int32 = "%int32_asr"
(** Shifts right, copying the sign bit. *)

external shift_right_logical : int32 -> int -> int32 = "%int32_lsr"
(** Shifts right, bringing in zeros. *)

external of_int : int -> int32 = "%int32_of_int"
(** Converts from [int], keeping the low bits. *)

external to_int : int32 -> int = "%int32_to_int"
(** Converts to [int], keeping the low bits. *)

val unsigned_to_int : int32 -> int option
(** The unsigned reading, if it fits in an [int]. *)

external of_float : float -> int32
  = "caml_int32_of_float" "caml_int32_of_float_unboxed" [@@unboxed] [@@noalloc]
(** Drops the fraction; unspecified out of range. *)

external to_float : int32 -> float
  = "caml_int32_to_float" "caml_int32_to_float_unboxed" [@@unboxed] [@@noalloc]
(** The nearest float. *)

external of_string : string -> int32 = "caml_int32_of_string"
(** Reads an integer literal, or an unsigned one after [0u]. Raises [Failure]. *)

val of_string_opt : string -> int32 option
(** As {!of_string}, returning an option. *)

val to_string : int32 -> string
(** In decimal. *)

external bits_of_float : float -> int32
  = "caml_int32_bits_of_float" "caml_int32_bits_of_float_unboxed" [@@unboxed] [@@noalloc]
(** The IEEE 754 encoding of a float at this width. *)

external float_of_bits : int32 -> float
  = "caml_int32_float_of_bits" "caml_int32_float_of_bits_unboxed" [@@unboxed] [@@noalloc]
(** The inverse of {!bits_of_float}. *)

type t = int32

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
