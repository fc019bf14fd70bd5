(** Combinators for functions. *)

external id : 'a -> 'a = "%identity"
(** Returns its argument. *)

val const : 'a -> (_ -> 'a)
(** [const x] ignores its argument and returns [x]. *)

val compose : ('b -> 'c) -> ('a -> 'b) -> 'a -> 'c
(** [compose f g x] is [f (g x)]. *)

val flip : ('a -> 'b -> 'c) -> ('b -> 'a -> 'c)
(** Swaps the two arguments of a function. *)

val negate : ('a -> bool) -> ('a -> bool)
(** The opposite predicate. *)

val protect : finally:(unit -> unit) -> (unit -> 'a) -> 'a
(** Runs the function, then [finally], whether it returned or raised. *)

exception Finally_raised of exn
(** The [finally] of {!protect} raised this exception. *)
