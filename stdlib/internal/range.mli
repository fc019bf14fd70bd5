(** The bounds check on a slice, shared by arrays, strings and buffers. *)

val is_inside : length:int -> int -> int -> bool
(** [is_inside ~length pos len]: do [len] items from [pos] lie within [length] items? *)

val check : string -> length:int -> int -> int -> unit
(** Raises [Invalid_argument] with the given message unless {!is_inside} holds. *)
