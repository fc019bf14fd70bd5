(** The input buffers and table engine of lexers made by [ocamllex]. *)

type position = {
  pos_fname : string;
  pos_lnum : int;
  pos_bol : int;
  pos_cnum : int;
}
(** A place in a file: its name, the line's number, and the offsets of the line's start and of the
    place. *)

val dummy_pos : position
(** A position that is nowhere. *)

type lexbuf =
  { refill_buff : lexbuf -> unit;
    mutable lex_buffer : bytes;
    mutable lex_buffer_len : int;
    mutable lex_abs_pos : int;
    mutable lex_start_pos : int;
    mutable lex_curr_pos : int;
    mutable lex_last_pos : int;
    mutable lex_last_action : int;
    mutable lex_eof_reached : bool;
    mutable lex_mem : int array;
    mutable lex_start_p : position;
    mutable lex_curr_p : position;
  }
(** A window on the input. Lexers keep [pos_cnum] up to date; lines are counted by {!new_line}. *)

val from_channel : ?with_positions:bool -> in_channel -> lexbuf
(** A buffer that reads a channel. With [with_positions] false, positions are not kept. *)

val from_string : ?with_positions:bool -> string -> lexbuf
(** A buffer that reads a string. *)

val from_function : ?with_positions:bool -> (bytes -> int -> int) -> lexbuf
(** A buffer filled by [read b n], which stores at most [n] bytes and returns how many: 0 at the
    end. *)

val set_position : lexbuf -> position -> unit
(** Sets the position of the next character, keeping the file name. *)

val set_filename : lexbuf -> string -> unit
(** Sets the file name in the positions to come. *)

val with_positions : lexbuf -> bool
(** Whether the buffer keeps positions. *)

val lexeme : lexbuf -> string
(** The text just matched. *)

val lexeme_char : lexbuf -> int -> char
(** One character of the text just matched. *)

val lexeme_start : lexbuf -> int
(** The offset in the input where the match starts. *)

val lexeme_end : lexbuf -> int
(** The offset in the input just after the match. *)

val lexeme_start_p : lexbuf -> position
(** The position where the match starts. *)

val lexeme_end_p : lexbuf -> position
(** The position just after the match. *)

val new_line : lexbuf -> unit
(** Records that a line starts at the current position. *)

val flush_input : lexbuf -> unit
(** Drops the buffered input and starts counting from 0. *)

(** {1 For generated lexers} *)

val sub_lexeme : lexbuf -> int -> int -> string
(** The text between two offsets of the window. *)

val sub_lexeme_opt : lexbuf -> int -> int -> string option
(** The same, or [None] if the first is negative. *)

val sub_lexeme_char : lexbuf -> int -> char
(** The character at an offset of the window. *)

val sub_lexeme_char_opt : lexbuf -> int -> char option
(** The same, or [None] if it is negative. *)

type lex_tables =
  { lex_base : string;
    lex_backtrk : string;
    lex_default : string;
    lex_trans : string;
    lex_check : string;
    lex_base_code : string;
    lex_backtrk_code : string;
    lex_default_code : string;
    lex_trans_code : string;
    lex_check_code : string;
    lex_code: string;}
(** An automaton, as arrays of little-endian 16-bit integers. *)

val engine : lex_tables -> int -> lexbuf -> int
(** Runs from a state and returns an action, or a negative state to resume from after a refill. *)

val new_engine : lex_tables -> int -> lexbuf -> int
(** {!engine} for lexers that bind parts of a match with [as]. *)
