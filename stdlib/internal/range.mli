(** Checks on ranges within strings, bytes and arrays. *)

val check : string -> size:int -> int -> int -> unit
(** [check caller ~size pos len] raises [Invalid_argument caller] unless the range fits in [size]. *)
