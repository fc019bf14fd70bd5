(** Pairs. *)

type ('a, 'b) t = 'a * 'b

val make : 'a -> 'b -> 'a * 'b
(** Builds a pair. *)

val fst : 'a * 'b -> 'a
(** The first component. *)

val snd : 'a * 'b -> 'b
(** The second component. *)

val swap : 'a * 'b -> 'b * 'a
(** Exchanges the components. *)

val fold : ('a -> 'b -> 'c) -> 'a * 'b -> 'c
(** Passes the components as two arguments. *)

val map : ('a -> 'c) -> ('b -> 'd) -> 'a * 'b -> 'c * 'd
(** Transforms each component. *)

val iter : ('a -> unit) -> ('b -> unit) -> 'a * 'b -> unit
(** Calls a function on each component, in order. *)

val map_fst : ('a -> 'c) -> 'a * 'b -> 'c * 'b
(** Transforms the first component. *)

val map_snd : ('b -> 'c) -> 'a * 'b -> 'a * 'c
(** Transforms the second component. *)

val equal : ('a -> 'a -> bool) -> ('b -> 'b -> bool) -> 'a * 'b -> 'a * 'b -> bool
(** Are both components equal? *)

val compare : ('a -> 'a -> int) -> ('b -> 'b -> int) -> 'a * 'b -> 'a * 'b -> int
(** Orders by the first component, then by the second. *)
