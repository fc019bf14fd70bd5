(** A value of one of two types. *)

type ('a, 'b) t = Left of 'a | Right of 'b

val left : 'a -> ('a, 'b) t
(** Wraps a value in [Left]. *)

val right : 'b -> ('a, 'b) t
(** Wraps a value in [Right]. *)

val is_left : ('a, 'b) t -> bool
(** Is it a [Left]? *)

val is_right : ('a, 'b) t -> bool
(** Is it a [Right]? *)

val get_left : ('a, 'b) t -> 'a
(** The content of a [Left]. Raises [Invalid_argument] otherwise. *)

val get_right : ('a, 'b) t -> 'b
(** The content of a [Right]. Raises [Invalid_argument] otherwise. *)

val find_left : ('a, 'b) t -> 'a option
(** The content, if it is a [Left]. *)

val find_right : ('a, 'b) t -> 'b option
(** The content, if it is a [Right]. *)

val map_left : ('a1 -> 'a2) -> ('a1, 'b) t -> ('a2, 'b) t
(** Transforms a [Left]. *)

val map_right : ('b1 -> 'b2) -> ('a, 'b1) t -> ('a, 'b2) t
(** Transforms a [Right]. *)

val map : left:('a1 -> 'a2) -> right:('b1 -> 'b2) -> ('a1, 'b1) t -> ('a2, 'b2) t
(** Transforms either case. *)

val fold : left:('a -> 'c) -> right:('b -> 'c) -> ('a, 'b) t -> 'c
(** Applies the function for the case at hand. *)

val retract : ('a, 'a) t -> 'a
(** The content of either case. *)

val iter : left:('a -> unit) -> right:('b -> unit) -> ('a, 'b) t -> unit
(** {!fold} for effects. *)

val for_all : left:('a -> bool) -> right:('b -> bool) -> ('a, 'b) t -> bool
(** {!fold} for predicates. *)

val equal : left:('a -> 'a -> bool) -> right:('b -> 'b -> bool) -> ('a, 'b) t -> ('a, 'b) t -> bool
(** Are the cases the same and their contents equal? *)

val compare : left:('a -> 'a -> int) -> right:('b -> 'b -> int) -> ('a, 'b) t -> ('a, 'b) t -> int
(** Orders [Left] before [Right], then by content. *)
