(** The tables that [ocamllex] and [ocamlyacc] write: signed 16-bit integers in a string. *)

val get : string -> int -> int
(** The entry at an index. Like the generated code around it, this trusts the tables. *)
