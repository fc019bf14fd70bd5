(** Integers of 63 bits, whose arithmetic wraps around. *)

type t = int

val zero : int
(** 0. *)

val one : int
(** 1. *)

val minus_one : int
(** -1. *)

external neg : int -> int = "%negint"
(** Negation. *)

external add : int -> int -> int = "%addint"
(** Addition. *)

external sub : int -> int -> int = "%subint"
(** Subtraction. *)

external mul : int -> int -> int = "%mulint"
(** Multiplication. *)

external div : int -> int -> int = "%divint"
(** Division, rounding towards zero. Raises [Division_by_zero]. *)

external rem : int -> int -> int = "%modint"
(** The remainder of {!div}, with the sign of the dividend. *)

external succ : int -> int = "%succint"
(** Adds one. *)

external pred : int -> int = "%predint"
(** Subtracts one. *)

val abs : int -> int
(** The magnitude; {!min_int} is left as it is. *)

val max_int : int
(** The greatest value. *)

val min_int : int
(** The least value. *)

external logand : int -> int -> int = "%andint"
(** Bitwise and. *)

external logor : int -> int -> int = "%orint"
(** Bitwise or. *)

external logxor : int -> int -> int = "%xorint"
(** Bitwise exclusive or. *)

val lognot : int -> int
(** Flips every bit. *)

external shift_left : int -> int -> int = "%lslint"
(** Shifts left, by a count that must be below the width. *)

external shift_right : int -> int -> int = "%asrint"
(** Shifts right, copying the sign bit. *)

external shift_right_logical : int -> int -> int = "%lsrint"
(** Shifts right, bringing in zeros. *)

val equal : int -> int -> bool
(** Equality. *)

val compare : int -> int -> int
(** The signed order: -1, 0 or 1. *)

val min : int -> int -> int
(** The lesser. *)

val max : int -> int -> int
(** The greater. *)

external to_float : int -> float = "%floatofint"
(** The nearest float. *)

external of_float : float -> int = "%intoffloat"
(** Drops the fraction; unspecified out of range. *)

val to_string : int -> string
(** In decimal. *)

val seeded_hash : int -> int -> int
(** Agrees with [Hashtbl.seeded_hash]. *)

val hash : int -> int
(** Agrees with [Hashtbl.hash]. *)
