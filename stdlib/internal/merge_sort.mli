(** The stable sort of arrays. It compares the same pairs as OCaml's, in the same order. *)

val sort : ('a -> 'a -> int) -> 'a array -> unit
(** Sorts in place, with one temporary copy. The first argument of each comparison is the
    element that came earlier. *)
