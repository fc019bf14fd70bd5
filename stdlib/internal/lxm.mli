(** The L64X128 generator of Steele and Vigna's LXM family (OOPSLA 2021): a linear congruential
    generator and a xoroshiro one, summed and mixed. *)

type t

val size : int
(** The length of a saved state. *)

val to_string : t -> string
(** Saves a state, as four little-endian words. *)

val of_string : string -> t
(** Restores a saved state. *)

val copy : t -> t
(** A state that will give the same numbers. *)

val of_seed : int array -> t
(** Spreads a seed over a new state. *)

val next : t -> int64
(** Draws 64 bits. *)

val split : t -> t
(** Draws a whole new state. *)
