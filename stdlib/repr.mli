(** Comparisons that depend on how values are represented. *)

external phys_equal : 'a -> 'a -> bool = "%eq"
(** [( == )]. *)

external equal : 'a -> 'a -> bool = "%equal"
(** [( = )]. *)

external compare : 'a -> 'a -> int = "%compare"
(** [Stdlib.compare]. *)

val min : 'a -> 'a -> 'a
(** [Stdlib.min]. *)

val max : 'a -> 'a -> 'a
(** [Stdlib.max]. *)
