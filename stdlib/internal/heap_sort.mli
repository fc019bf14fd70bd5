(** The unstable sort of arrays. *)

val sort : ('a -> 'a -> int) -> 'a array -> unit
(** Sorts in place, in constant space. *)
