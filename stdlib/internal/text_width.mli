(** How many columns text takes. *)

val scalar_values : string -> pos:int -> len:int -> int
(** The number of Unicode scalar values in a range; each invalid sequence counts as one. *)

val of_string : string -> int
(** {!scalar_values} of a whole string. *)
