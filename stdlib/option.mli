(** Values that may be absent. *)

type 'a t = 'a option = None | Some of 'a

val none : 'a option
(** [None]. *)

val some : 'a -> 'a option
(** Wraps a value in [Some]. *)

val value : 'a option -> default:'a -> 'a
(** The content, or the default. *)

val get : 'a option -> 'a
(** The content. Raises [Invalid_argument] on [None]. *)

val bind : 'a option -> ('a -> 'b option) -> 'b option
(** Passes the content, if any, to a function that may fail too. *)

val join : 'a option option -> 'a option
(** Removes one level of nesting. *)

val map : ('a -> 'b) -> 'a option -> 'b option
(** Transforms the content, if any. *)

val fold : none:'a -> some:('b -> 'a) -> 'b option -> 'a
(** [none], or [some] applied to the content. *)

val iter : ('a -> unit) -> 'a option -> unit
(** Calls a function on the content, if any. *)

val is_none : 'a option -> bool
(** Is it [None]? *)

val is_some : 'a option -> bool
(** Is it a [Some]? *)

val equal : ('a -> 'a -> bool) -> 'a option -> 'a option -> bool
(** Are both absent, or both present and equal? *)

val compare : ('a -> 'a -> int) -> 'a option -> 'a option -> int
(** Orders [None] first, then by content. *)

val to_result : none:'e -> 'a option -> ('a, 'e) result
(** [Ok] of the content, or [Error none]. *)

val to_list : 'a option -> 'a list
(** A list of zero or one element. *)

val to_seq : 'a option -> 'a Seq.t
(** A sequence of zero or one element. *)
