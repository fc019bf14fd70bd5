(** Gathers the arguments of a format. Printing starts only when all have arrived, so a format is
    turned into one function of the right arity rather than a closure for each conversion. *)

open CamlinternalFormatBasics

(** The arguments that a function of type ['a] would take, in order. *)
type _ t = [] : _ t | ( :: ) : 'x * 'a t -> ('x -> 'a) t

val collect : ('a, 'b, 'c, 'd, 'e, 'f) fmt -> ('a t -> 'f) -> 'a
(** [collect format finish] takes the arguments of [format], then gives them to [finish]. *)

val curry : int -> ('a t -> 'f) -> 'a
(** [curry count finish] takes [count] arguments. The caller answers for the types. *)

val first : ('x -> 'a) t -> 'x
(** The next argument. *)

val rest : ('x -> 'a) t -> 'a t
(** The arguments after the next. *)

val substitute :
  ('g, 'h, 'i, 'j, 'k, 'l, 'g2, 'b, 'c, 'j2, 'd, 'a) fmtty_rel ->
  ('g, 'h, 'i, 'j, 'k, 'l) format6 ->
  ('g2, 'b, 'c, 'j2, 'd, 'a) fmt
(** The argument of a substitution, at the type of the place where it goes. *)
