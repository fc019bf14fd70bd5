(** The table engine of parsers made by [ocamlyacc], and what their actions can ask of it. *)

val symbol_start : unit -> int
(** The offset where the text of the current rule starts. *)

val symbol_end : unit -> int
(** The offset just after the text of the current rule. *)

val rhs_start : int -> int
(** The offset where the rule's nth symbol starts, counting from 1. *)

val rhs_end : int -> int
(** The offset just after the rule's nth symbol. *)

val symbol_start_pos : unit -> Lexing.position
(** {!symbol_start} as a position. *)

val symbol_end_pos : unit -> Lexing.position
(** {!symbol_end} as a position. *)

val rhs_start_pos : int -> Lexing.position
(** {!rhs_start} as a position. *)

val rhs_end_pos : int -> Lexing.position
(** {!rhs_end} as a position. *)

val clear_parser : unit -> unit
(** Lets go of the values that the latest parse left behind. *)

exception Parse_error
(** The input has a syntax error. An action may raise it to start recovery. *)

val set_trace : bool -> bool
(** Turns a trace of the parser's steps on [stderr] on or off, and returns the old setting. *)

(** {1 For generated parsers} *)

type parser_env
(** A parse in progress. *)

type parse_tables =
  { actions : (parser_env -> Obj.t) array;
    transl_const : int array;
    transl_block : int array;
    lhs : string;
    len : string;
    defred : string;
    dgoto : string;
    sindex : string;
    rindex : string;
    gindex : string;
    tablesize : int;
    table : string;
    check : string;
    error_function : string -> unit;
    names_const : string;
    names_block : string }
(** An automaton and its actions. *)

exception YYexit of Obj.t
(** Carries the result of a parse. *)

val yyparse : parse_tables -> int -> (Lexing.lexbuf -> 'a) -> Lexing.lexbuf -> 'b
(** Parses from the start symbol with this number. *)

val peek_val : parser_env -> int -> 'a
(** The value of a symbol of the current rule, counting back from 0. *)

val is_current_lookahead : 'a -> bool
(** Whether the latest failed parse stopped on this kind of token. *)

val parse_error : string -> unit
(** The default error function, which does nothing. *)
