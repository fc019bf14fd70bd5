(** Regular expressions as trees, and their parser. *)

type set = string
(** 256 bytes, non-zero for the members. *)

type t =
  | Char of char
  | Set of set
  | Sequence of t list
  | Choice of t * t
  | Optional of t
  | Star of t
  | Plus of t
  | Group of int * t
  | Same_as_group of int
  | Line_start
  | Line_end
  | Word_boundary

val set_of : (char -> bool) -> set
(** The characters that satisfy a predicate. *)

val mem : set -> char -> bool
(** Whether a character is a member. *)

val parse : fold_case:bool -> string -> t * int
(** The tree and the number of groups, the whole match included. Raises [Failure]. *)
