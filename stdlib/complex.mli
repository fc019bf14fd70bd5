(** Complex numbers, in Cartesian form. *)

type t = { re : float; im : float }

val zero : t
(** 0. *)

val one : t
(** 1. *)

val i : t
(** The imaginary unit. *)

val neg : t -> t
(** Negation. *)

val conj : t -> t
(** The conjugate. *)

val add : t -> t -> t
(** Addition. *)

val sub : t -> t -> t
(** Subtraction. *)

val mul : t -> t -> t
(** Multiplication. *)

val inv : t -> t
(** The reciprocal. *)

val div : t -> t -> t
(** Division. *)

val sqrt : t -> t
(** The square root whose real part is not negative. *)

val norm2 : t -> float
(** The squared modulus. *)

val norm : t -> float
(** The modulus. *)

val arg : t -> float
(** The angle, from -pi to pi. *)

val polar : float -> float -> t
(** The number with a modulus and an angle. *)

val exp : t -> t
(** e to a power. *)

val log : t -> t
(** The principal logarithm. *)

val pow : t -> t -> t
(** Raises to a power. *)
