type position = {
  pos_fname : string;
  pos_lnum : int;
  pos_bol : int;
  pos_cnum : int;
}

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

let dummy_pos = { pos_fname = ""; pos_lnum = 0; pos_bol = 0; pos_cnum = -1 }
let origin = { pos_fname = ""; pos_lnum = 1; pos_bol = 0; pos_cnum = 0 }
let[@inline] with_positions lexbuf = lexbuf.lex_curr_p != dummy_pos

(* Buffers *)

let create ~with_positions ~complete window refill_buff =
  let position = if with_positions then origin else dummy_pos in
  {
    lex_start_p = position;
    lex_curr_p = position;
    lex_buffer = window;
    lex_buffer_len = (if complete then Bytes.length window else 0);
    lex_eof_reached = complete;
    refill_buff;
    lex_mem = [||];
    lex_last_action = 0;
    lex_last_pos = 0;
    lex_curr_pos = 0;
    lex_start_pos = 0;
    lex_abs_pos = 0;
  }

(* Drops what precedes the current match, and grows the window if [needed] bytes do not fit. *)
let make_room lexbuf needed =
  let dropped = lexbuf.lex_start_pos and old = lexbuf.lex_buffer in
  let kept = lexbuf.lex_buffer_len - dropped in
  if kept + needed > Bytes.length old then lexbuf.lex_buffer <- Bytes.create (2 * (kept + needed));
  Bytes.blit old dropped lexbuf.lex_buffer 0 kept;
  lexbuf.lex_buffer_len <- kept;
  lexbuf.lex_start_pos <- 0;
  lexbuf.lex_abs_pos <- lexbuf.lex_abs_pos + dropped;
  lexbuf.lex_last_pos <- lexbuf.lex_last_pos - dropped;
  lexbuf.lex_curr_pos <- lexbuf.lex_curr_pos - dropped;
  Array.map_inplace (fun mark -> if mark < 0 then mark else mark - dropped) lexbuf.lex_mem

let from_function ?(with_positions = true) read =
  let chunk = Bytes.create 512 in
  let refill lexbuf =
    let count = read chunk (Bytes.length chunk) in
    if count <= 0 then lexbuf.lex_eof_reached <- true
    else begin
      if count > Bytes.length lexbuf.lex_buffer - lexbuf.lex_buffer_len then make_room lexbuf count;
      Bytes.blit chunk 0 lexbuf.lex_buffer lexbuf.lex_buffer_len count;
      lexbuf.lex_buffer_len <- lexbuf.lex_buffer_len + count
    end
  in
  create ~with_positions ~complete:false (Bytes.create 1024) refill

let from_channel ?with_positions channel =
  from_function ?with_positions (fun chunk size -> input channel chunk 0 size)

let from_string ?(with_positions = true) text =
  create ~with_positions ~complete:true (Bytes.of_string text) (fun lexbuf ->
      lexbuf.lex_eof_reached <- true)

(* Positions *)

let set_filename lexbuf pos_fname = lexbuf.lex_curr_p <- { lexbuf.lex_curr_p with pos_fname }

let set_position lexbuf position =
  lexbuf.lex_abs_pos <- position.pos_cnum;
  lexbuf.lex_curr_p <- { position with pos_fname = lexbuf.lex_curr_p.pos_fname }

let new_line lexbuf =
  if with_positions lexbuf then
    let here = lexbuf.lex_curr_p in
    lexbuf.lex_curr_p <- { here with pos_bol = here.pos_cnum; pos_lnum = here.pos_lnum + 1 }

let flush_input lexbuf =
  lexbuf.lex_buffer_len <- 0;
  lexbuf.lex_abs_pos <- 0;
  lexbuf.lex_curr_pos <- 0;
  if with_positions lexbuf then set_position lexbuf origin

let lexeme_start_p lexbuf = lexbuf.lex_start_p
let lexeme_end_p lexbuf = lexbuf.lex_curr_p
let lexeme_start lexbuf = (lexeme_start_p lexbuf).pos_cnum
let lexeme_end lexbuf = (lexeme_end_p lexbuf).pos_cnum

(* Matched text *)

let sub_lexeme lexbuf start stop = Bytes.sub_string lexbuf.lex_buffer start (stop - start)
let sub_lexeme_char lexbuf at = Bytes.get lexbuf.lex_buffer at

let sub_lexeme_opt lexbuf start stop =
  if start < 0 then None else Some (sub_lexeme lexbuf start stop)

let sub_lexeme_char_opt lexbuf at = if at < 0 then None else Some (sub_lexeme_char lexbuf at)
let lexeme lexbuf = sub_lexeme lexbuf lexbuf.lex_start_pos lexbuf.lex_curr_pos
let lexeme_char lexbuf i = sub_lexeme_char lexbuf (lexbuf.lex_start_pos + i)

(* The automaton *)

external run : lex_tables -> int -> lexbuf -> int = "caml_lex_engine"
external run_with_marks : lex_tables -> int -> lexbuf -> int = "caml_new_lex_engine"

(* A negative result only asks for more input. *)
let[@inline] note_position lexbuf result =
  let previous = lexbuf.lex_curr_p in
  if result >= 0 && previous != dummy_pos then begin
    lexbuf.lex_start_p <- previous;
    lexbuf.lex_curr_p <- { previous with pos_cnum = lexbuf.lex_abs_pos + lexbuf.lex_curr_pos }
  end;
  result

let engine tables state lexbuf = note_position lexbuf (run tables state lexbuf)
let new_engine tables state lexbuf = note_position lexbuf (run_with_marks tables state lexbuf)
