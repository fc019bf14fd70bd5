open CamlinternalFormatBasics
module Args = Stdlib__Format_args
module Queue = Stdlib__Pretty_queue

type formatter = Stdlib__Pretty_state.t
type (_, _) printers = Printing : (formatter, unit) printers | Returning : (unit, string) printers

let[@inline] call : type b c. (b, c) printers -> formatter -> (b -> c) -> unit =
 fun printers out printer ->
  match printers with Printing -> printer out | Returning -> Queue.text out (printer ())

let[@inline] print_hint out = function
  | Break (_, width, offset) -> Queue.break out ~width ~offset
  | Close_box -> Queue.close_box out
  | Close_tag -> Queue.close_tag out
  | FFlush -> Queue.flush out ~newline:false
  | Flush_newline -> Queue.flush out ~newline:true
  | Force_newline -> Queue.rare out ~length:0 Newline
  | Escaped_at -> Queue.char out '@'
  | Escaped_percent -> Queue.char out '%'
  | Magic_size _ -> ()
  | Scan_indic c ->
      Queue.char out '@';
      Queue.char out c

(* A box's or tag's description comes between angle brackets, if there is one. *)
let bracket_size description = if String.length description < 2 then 0 else 1

let open_box out description =
  let start = bracket_size description in
  let stop = String.length description - start in
  let indent, style = Stdlib__Box_spec.parse description ~start ~stop in
  Queue.open_box out style indent

let open_tag out description =
  let start = bracket_size description in
  let name = String.sub description start (String.length description - (2 * start)) in
  Queue.open_tag out (Queue.String_tag name)

let rec print : type a b c d e f.
    (b, c) printers -> formatter -> (a, b, c, d, e, f) fmt -> a Args.t -> f Args.t =
 fun printers out format args ->
  match format with
  | End_of_format -> args
  | String_literal (text, next) ->
      Queue.text out text;
      print printers out next args
  | Char_literal (c, next) ->
      Queue.char out c;
      print printers out next args
  | String (No_padding, next) ->
      Queue.text out (Args.first args);
      print printers out next (Args.rest args)
  | Char next ->
      Queue.char out (Args.first args);
      print printers out next (Args.rest args)
  | Alpha next ->
      let printer = Args.first args and args = Args.rest args in
      call printers out (fun destination -> printer destination (Args.first args));
      print printers out next (Args.rest args)
  | Theta next ->
      call printers out (Args.first args);
      print printers out next (Args.rest args)
  | Formatting_lit (Magic_size (_, width), next) -> print_sized printers out width next args
  | Formatting_lit (hint, next) ->
      print_hint out hint;
      print printers out next args
  | Formatting_gen (Open_box (Format (inner, _)), next) ->
      print printers out next (describe printers out open_box inner args)
  | Formatting_gen (Open_tag (Format (inner, _)), next) ->
      print printers out next (describe printers out open_tag inner args)
  | Flush next ->
      Queue.flush out ~newline:false;
      print printers out next args
  | Format_subst (_, relation, next) ->
      let inner = Args.substitute relation (Args.first args) in
      print printers out (concat_fmt inner next) (Args.rest args)
  | _ ->
      let (Converted (text, next, args)) = Stdlib__Format_data.convert format args in
      Queue.text out text;
      print printers out next args

(* Hands to [use] the text of a description, which may have conversions of its own. *)
and describe : type a b c d e f.
    (b, c) printers ->
    formatter ->
    (formatter -> string -> unit) ->
    (a, b, c, d, e, f) fmt ->
    a Args.t ->
    f Args.t =
 fun printers out use format args ->
  match format with
  | End_of_format ->
      use out "";
      args
  | String_literal (description, End_of_format) ->
      use out description;
      args
  | _ ->
      let description, args = render printers format args in
      use out description;
      args

and render : type a b c d e f.
    (b, c) printers -> (a, b, c, d, e, f) fmt -> a Args.t -> string * f Args.t =
 fun printers format args ->
  let buffer = Buffer.create 64 in
  let out = Queue.of_buffer buffer in
  let args = print printers out format args in
  Queue.drain out ~newline:false;
  (Buffer.contents buffer, args)

(* [@<n>] gives its width to the next item, if that is text. *)
and print_sized : type a b c d e f.
    (b, c) printers -> formatter -> int -> (a, b, c, d, e, f) fmt -> a Args.t -> f Args.t =
 fun printers out width format args ->
  let continue text next args =
    Queue.sized_text out width text;
    print printers out next args
  in
  match (printers, format) with
  | Returning, Theta next -> continue (Args.first args ()) next (Args.rest args)
  | Returning, Alpha next ->
      let printer = Args.first args and args = Args.rest args in
      continue (printer () (Args.first args)) next (Args.rest args)
  | _, Format_subst (_, relation, next) ->
      let inner = Args.substitute relation (Args.first args) in
      print_sized printers out width (concat_fmt inner next) (Args.rest args)
  | _, (Alpha _ | Theta _ | Flush _ | Formatting_lit _ | Formatting_gen _ | End_of_format) ->
      print printers out format args
  | _ ->
      let (Converted (text, next, args)) = Stdlib__Format_data.convert format args in
      Queue.sized_text out width text;
      print printers out next args

let to_string printers format args = fst (render printers format args)

(* Reflowing *)

let is_space c = c = ' ' || c = '\n'

let rec run_end wanted text at =
  if at < String.length text && wanted text.[at] then run_end wanted text (at + 1) else at

(* One run of white space: blank lines are kept, and anything less is a break. *)
let gap run next =
  let lines = String.split_on_char '\n' run in
  let spaces = String.length run - List.length lines + 1 in
  let break width next = Formatting_lit (Break ("", width, 0), next) in
  match lines with
  | [] | [ _ ] | [ _; _ ] -> break (Int.max 1 spaces) next
  | _ :: newlines ->
      List.fold_left (fun next _ -> Formatting_lit (Force_newline, next)) next newlines

(* Words and gaps alternate, starting with a word that may be empty. *)
let rec reflow_from text at next =
  if at = String.length text then next
  else
    let word_end = run_end (fun c -> not (is_space c)) text at in
    let gap_end = run_end is_space text word_end in
    let next = reflow_from text gap_end next in
    let spaces = String.sub text word_end (gap_end - word_end) in
    let next = if spaces = "" then next else gap spaces next in
    String_literal (String.sub text at (word_end - at), next)

let reflow_literal literal next =
  match literal with
  | `String text -> reflow_from text 0 next
  | `Char c -> if is_space c then gap " " next else Char_literal (c, next)

let reflow format = string_concat_map { f = reflow_literal } format
