(** Integers as wide as a machine word, whose arithmetic wraps around. *)

val zero : nativeint
(** 0. *)

val one : nativeint
(** 1. *)

val minus_one : nativeint
(** -1. *)

external neg : nativeint -> nativeint = "%nativeint_neg"
(** Negation. *)

external add : nativeint -> nativeint -> nativeint = "%nativeint_add"
(** Addition. *)

external sub : nativeint -> nativeint -> nativeint = "%nativeint_sub"
(** Subtraction. *)

external mul : nativeint -> nativeint -> nativeint = "%nativeint_mul"
(** Multiplication. *)

external div : nativeint -> nativeint -> nativeint = "%nativeint_div"
(** Division, rounding towards zero. Raises [Division_by_zero]. *)

val unsigned_div : nativeint -> nativeint -> nativeint
(** As {!div}, reading both operands as unsigned. *)

external rem : nativeint -> nativeint -> nativeint = "%nativeint_mod"
(** The remainder of {!div}, with the sign of the dividend. *)

val unsigned_rem : nativeint -> nativeint -> nativeint
(** As {!rem}, reading both operands as unsigned. *)

val succ : nativeint -> nativeint
(** Adds one. *)

val pred : nativeint -> nativeint
(** Subtracts one. *)

val abs : nativeint -> nativeint
(** The magnitude; {!min_int} is left as it is. *)

val size : int
(** The width in bits. *)

val max_int : nativeint
(** The greatest value. *)

val min_int : nativeint
(** The least value. *)

external logand : nativeint -> nativeint -> nativeint = "%nativeint_and"
(** Bitwise and. *)

external logor : nativeint -> nativeint -> nativeint = "%nativeint_or"
(** Bitwise or. *)

external logxor : nativeint -> nativeint -> nativeint = "%nativeint_xor"
(** Bitwise exclusive or. *)

val lognot : nativeint -> nativeint
(** Flips every bit. *)

external shift_left : nativeint -> int -> nativeint = "%nativeint_lsl"
(** Shifts left, by a count that must be below the width. *)

external shift_right : nativeint -> int -> nativeint = "%nativeint_asr"
(** Shifts right, copying the sign bit. *)

external shift_right_logical : nativeint -> int -> nativeint = "%nativeint_lsr"
(** Shifts right, bringing in zeros. *)

external of_int : int -> nativeint = "%nativeint_of_int"
(** Converts from [int], keeping the low bits. *)

external to_int : nativeint -> int = "%nativeint_to_int"
(** Converts to [int], keeping the low bits. *)

val unsigned_to_int : nativeint -> int option
(** The unsigned reading, if it fits in an [int]. *)

external of_float : float -> nativeint
  = "caml_nativeint_of_float" "caml_nativeint_of_float_unboxed" [@@unboxed] [@@noalloc]
(** Drops the fraction; unspecified out of range. *)

external to_float : nativeint -> float
  = "caml_nativeint_to_float" "caml_nativeint_to_float_unboxed" [@@unboxed] [@@noalloc]
(** The nearest float. *)

external of_int32 : int32 -> nativeint = "%nativeint_of_int32"
(** Extends the sign. *)

external to_int32 : nativeint -> int32 = "%nativeint_to_int32"
(** Keeps the low 32 bits. *)

external of_string : string -> nativeint = "caml_nativeint_of_string"
(** Reads an integer literal, or an unsigned one after [0u]. Raises [Failure]. *)

val of_string_opt : string -> nativeint option
(** As {!of_string}, returning an option. *)

val to_string : nativeint -> string
(** In decimal. *)

type t = nativeint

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
