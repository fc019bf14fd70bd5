(** Compiles regular expressions to instructions for [Str__Matcher]. *)

type set := Str__Syntax.set

type instruction =
  | Char of char
  | Set of set
  | Run of { set : set; at_least : int; gives_back : bool }
      (** As many members as possible; then fewer, if that could help what follows. *)
  | Fork of { guard : set; otherwise : int }
      (** Goes on, and on failure resumes at [otherwise]. Going on needs a character in [guard]. *)
  | Jump of int
  | Mark of int  (** Stores the position in a register. *)
  | Unmark of int
  | Moved_since of int  (** Fails if the position is that of the register. *)
  | Same_as_group of int
  | Line_start
  | Line_end
  | Word_boundary
  | Accept

type t = {
  code : instruction array;
  groups : int;  (** Group [n] is between registers [2n] and [2n + 1]. *)
  registers : int;
  starters : set;  (** Before the end of the text, a match can start only at one of these. *)
  sole_starter : char option;  (** If there is just one. *)
}

val compile : fold_case:bool -> string -> t
(** Raises [Failure] on a malformed expression. *)
