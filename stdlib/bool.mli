(** Truth values. *)

type t = bool = false | true

val not : bool -> bool
(** Negation. *)

external ( && ) : bool -> bool -> bool = "%sequand"
(** Conjunction; skips its second operand when the first is false. *)

external ( || ) : bool -> bool -> bool = "%sequor"
(** Disjunction; skips its second operand when the first is true. *)

val logand : bool -> bool -> bool
(** Conjunction that evaluates both operands. *)

val logor : bool -> bool -> bool
(** Disjunction that evaluates both operands. *)

val logxor : bool -> bool -> bool
(** Exclusive or. *)

val equal : bool -> bool -> bool
(** Equality. *)

val compare : bool -> bool -> int
(** Orders [false] before [true]. *)

val to_int : bool -> int
(** 0 or 1. *)

val to_float : bool -> float
(** 0. or 1. *)

val to_string : bool -> string
(** ["false"] or ["true"]. *)

val seeded_hash : int -> bool -> int
(** Agrees with [Hashtbl.seeded_hash]. *)

val hash : bool -> int
(** Agrees with [Hashtbl.hash]. *)
