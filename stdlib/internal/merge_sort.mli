(** The stable sort of arrays and of long lists. *)

val sort : ('a -> 'a -> int) -> 'a array -> unit
(** Sorts in place, with one temporary copy. The first argument of each comparison is the
    element that came earlier. *)
