(** Arrays of 32-bit numbers in byte strings, which the collector never scans. *)

type t = bytes

val zeros : int -> t
(** This many zeros. *)

val get : t -> int -> int
(** The number at an index, which is not checked. *)

val set : t -> int -> int -> unit
(** Replaces the number at an index, which is not checked. *)
