(* An LALR driver with yacc's error recovery. The stack is a list of fresh cells, so pushing needs
   no write barrier, and a parser can call another. *)

type cell = {
  state : int;
  value : Obj.t;
  start : Lexing.position;
  stop : Lexing.position;
  below : cell;
}

(* What an action sees: the stack, whose top [rule_length] cells are the rule's symbols. *)
type parser_env = { mutable top : cell; mutable rule_length : int }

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

exception Parse_error
exception YYexit of Obj.t

external trace_requested : unit -> bool = "caml_parser_trace_requested"

let rec bottom =
  let nowhere = Lexing.dummy_pos in
  { state = 0; value = Obj.repr (); start = nowhere; stop = nowhere; below = bottom }

let running = ref { top = bottom; rule_length = 0 }
let failed_on : (Obj.t -> bool) ref = ref (fun _ -> false)
let tracing = ref (trace_requested ())
let rec drop count cell = if count <= 0 then cell else drop (count - 1) cell.below
let peek_val env depth = Obj.obj (drop depth env.top).value
let is_current_lookahead token = !failed_on (Obj.repr token)
let parse_error (_ : string) = ()
let clear_parser () = failed_on := fun _ -> false

let set_trace enabled =
  let before = !tracing in
  tracing := enabled;
  before

(* Positions *)

let symbol n = drop (!running.rule_length - n) !running.top
let rhs_start_pos n = (symbol n).start
let rhs_end_pos n = (symbol n).stop
let symbol_end_pos () = !running.top.stop

(* Symbols that matched no text do not count. *)
let symbol_start_pos () =
  let rec from n =
    if n > !running.rule_length then symbol_end_pos ()
    else
      let { start; stop; _ } = symbol n in
      if start = stop then from (n + 1) else start
  in
  from 1

let offset (position : Lexing.position) = position.pos_cnum
let symbol_start () = offset (symbol_start_pos ())
let symbol_end () = offset (symbol_end_pos ())
let rhs_start n = offset (rhs_start_pos n)
let rhs_end n = offset (rhs_end_pos n)

(* Tables *)

external get_unsigned : string -> int -> int = "%caml_string_get16u"

let[@inline] entry table i = (get_unsigned table (2 * i) lsl 47) asr 47
let no_token = -1
let end_token = 0
let error_token = 256

(* Rows of the sparse tables are overlaid, and [check] tells whose an entry is. -1 if absent. *)
let[@inline] lookup tables rows row column =
  let offset = entry rows row in
  let i = offset + column in
  if offset <> 0 && i >= 0 && i <= tables.tablesize && entry tables.check i = column then
    entry tables.table i
  else -1

let goto tables state nonterminal =
  let target = lookup tables tables.gindex nonterminal state in
  if target >= 0 then target else entry tables.dgoto nonterminal

let token_number tables token =
  if Obj.is_int token then tables.transl_const.(Obj.obj token)
  else tables.transl_block.(Obj.tag token)

(* Tracing *)

let trace_step state action number =
  prerr_endline ("State " ^ string_of_int state ^ ": " ^ action ^ " " ^ string_of_int number)

let trace_token tables state token =
  let name names i =
    Option.value (List.nth_opt (String.split_on_char '\000' names) i) ~default:"<unknown token>"
  in
  let describe value =
    if Obj.is_int value then string_of_int (Obj.obj value)
    else if Obj.tag value = Obj.string_tag then Obj.obj value
    else if Obj.tag value = Obj.double_tag then
      Stdlib__Float_text.convert (Float_flag_, Float_g) ~precision:6 (Obj.obj value)
    else "_"
  in
  let text =
    if Obj.is_int token then name tables.names_const (Obj.obj token)
    else name tables.names_block (Obj.tag token) ^ "(" ^ describe (Obj.field token 0) ^ ")"
  in
  prerr_endline ("State " ^ string_of_int state ^ ": read token " ^ text)

(* The driver *)

type parser = {
  tables : parse_tables;
  lexer : Lexing.lexbuf -> Obj.t;
  lexbuf : Lexing.lexbuf;
  env : parser_env;
  mutable lookahead : int;
  mutable token_value : Obj.t;
  mutable token_start : Lexing.position;
  mutable token_stop : Lexing.position;
  mutable quiet_shifts : int;  (* after an error, the shifts to make before reporting another *)
}

let read_token parser state =
  let token = parser.lexer parser.lexbuf in
  parser.lookahead <- token_number parser.tables token;
  parser.token_value <- (if Obj.is_int token then Obj.repr () else Obj.field token 0);
  parser.token_start <- parser.lexbuf.lex_start_p;
  parser.token_stop <- parser.lexbuf.lex_curr_p;
  if !tracing then trace_token parser.tables state token

(* Runs until the start symbol's action raises [YYexit]. *)
let rec step parser stack =
  let tables = parser.tables and state = stack.state in
  let default_rule = entry tables.defred state in
  if default_rule <> 0 then reduce parser stack default_rule
  else begin
    if parser.lookahead = no_token then read_token parser state;
    let target = lookup tables tables.sindex state parser.lookahead in
    if target >= 0 then begin
      parser.lookahead <- no_token;
      if parser.quiet_shifts > 0 then parser.quiet_shifts <- parser.quiet_shifts - 1;
      shift parser ~from:state stack target
    end
    else
      let rule = lookup tables tables.rindex state parser.lookahead in
      if rule >= 0 then reduce parser stack rule else syntax_error parser stack
  end

and shift parser ~from below state =
  if !tracing then trace_step from "shift to state" state;
  let start = parser.token_start and stop = parser.token_stop in
  step parser { state; value = parser.token_value; start; stop; below }

and reduce parser stack rule =
  if !tracing then trace_step stack.state "reduce by rule" rule;
  let tables = parser.tables and env = parser.env in
  let length = entry tables.len rule in
  let first = drop (length - 1) stack in
  let below = if length = 0 then stack else first.below in
  let state = goto tables below.state (entry tables.lhs rule) in
  env.top <- stack;
  env.rule_length <- length;
  match tables.actions.(rule) env with
  | value ->
      let start = if length = 0 then stack.stop else first.start in
      step parser { state; value; start; stop = stack.stop; below }
  | exception Parse_error -> recover parser ~from:state first

and syntax_error parser stack =
  (if parser.quiet_shifts = 0 then
     try parser.tables.error_function "syntax error" with Parse_error -> ());
  recover parser ~from:stack.state stack

and recover parser ~from stack =
  if parser.quiet_shifts < 3 then begin
    parser.quiet_shifts <- 3;
    unwind parser ~from stack
  end
  else if parser.lookahead = end_token then raise Parse_error
  else begin
    if !tracing then prerr_endline "Discarding last token read";
    parser.lookahead <- no_token;
    step parser stack
  end

(* Pops states until one can shift [error]. *)
and unwind parser ~from stack =
  let target = lookup parser.tables parser.tables.sindex stack.state error_token in
  if !tracing then
    prerr_endline
      ((if target >= 0 then "Recovering in state " else "Discarding state ")
      ^ string_of_int stack.state);
  if target >= 0 then shift parser ~from stack target
  else if stack.below != bottom then unwind parser ~from stack.below
  else begin
    if !tracing then prerr_endline "No more states to discard";
    raise Parse_error
  end

(* The start symbol is chosen by a token that is read before any other. *)
let yyparse tables start_token (lexer : Lexing.lexbuf -> 'token) (lexbuf : Lexing.lexbuf) =
  let outer = !running and env = { top = bottom; rule_length = 0 } in
  let parser =
    {
      tables;
      lexer = Obj.magic lexer;
      lexbuf;
      env;
      lookahead = start_token;
      token_value = Obj.repr ();
      token_start = lexbuf.lex_curr_p;
      token_stop = lexbuf.lex_curr_p;
      quiet_shifts = 0;
    }
  in
  running := env;
  try step parser bottom with
  | YYexit result ->
      running := outer;
      Obj.obj result
  | error ->
      let lookahead = parser.lookahead in
      running := outer;
      (failed_on := fun token -> token_number tables token = lookahead);
      raise error
