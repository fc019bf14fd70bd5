(** The L64X128 generator of Steele and Vigna's LXM family (OOPSLA 2021): a linear congruential
    generator and a xoroshiro one, summed and mixed. *)

type t = bytes
(** Four little-endian words: the congruential increment and state, then the xoroshiro state. *)

val size : int
(** The length of a state in bytes. *)

val of_seed : int array -> t
(** Spreads a seed over a new state. *)

val next : t -> int64
(** Draws 64 bits. *)

val split : t -> t
(** Draws a whole new state. *)
