open CamlinternalFormatBasics
module Args = Stdlib__Format_args
module Format_type = Stdlib__Format_type
module Plain = Stdlib__Format_plain

type mutable_char_set = bytes

type ('a, 'b, 'c, 'd, 'e, 'f) param_format_ebb = Param_format_EBB :
     ('x -> 'a, 'b, 'c, 'd, 'e, 'f) fmt ->
     ('a, 'b, 'c, 'd, 'e, 'f) param_format_ebb

type ('b, 'c) acc_formatting_gen =
  | Acc_open_tag of ('b, 'c) acc
  | Acc_open_box of ('b, 'c) acc

and ('b, 'c) acc =
  | Acc_formatting_lit of ('b, 'c) acc * formatting_lit
  | Acc_formatting_gen of ('b, 'c) acc * ('b, 'c) acc_formatting_gen
  | Acc_string_literal of ('b, 'c) acc * string
  | Acc_char_literal   of ('b, 'c) acc * char
  | Acc_data_string    of ('b, 'c) acc * string
  | Acc_data_char      of ('b, 'c) acc * char
  | Acc_delay          of ('b, 'c) acc * ('b -> 'c)
  | Acc_flush          of ('b, 'c) acc
  | Acc_invalid_arg    of ('b, 'c) acc * string
  | End_of_acc

type ('a, 'b) heter_list =
  | Cons : 'c * ('a, 'b) heter_list -> ('c -> 'a, 'b) heter_list
  | Nil : ('b, 'b) heter_list

type ('b, 'c, 'e, 'f) fmt_ebb = Fmt_EBB :
     ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.fmt ->
     ('b, 'c, 'e, 'f) fmt_ebb

let is_in_char_set = Stdlib__Char_set.mem
let rev_char_set = Stdlib__Char_set.complement
let create_char_set = Stdlib__Char_set.create
let add_in_char_set = Stdlib__Char_set.add
let freeze_char_set = Bytes.to_string

let param_format_of_ignored_format skipped next =
  Param_format_EBB (Stdlib__Format_source.unskip skipped next)

(* Printing *)

let rec accumulate : type a b c d e f.
    (b, c) acc -> (a, b, c, d, e, f) fmt -> a Args.t -> (b, c) acc * f Args.t =
 fun acc format args ->
  match format with
  | End_of_format -> (acc, args)
  | String_literal (text, next) -> accumulate (Acc_string_literal (acc, text)) next args
  | Char_literal (c, next) -> accumulate (Acc_char_literal (acc, c)) next args
  | Char next -> accumulate (Acc_data_char (acc, Args.first args)) next (Args.rest args)
  | Theta next -> accumulate (Acc_delay (acc, Args.first args)) next (Args.rest args)
  | Alpha next ->
      let printer = Args.first args and args = Args.rest args in
      let delayed destination = printer destination (Args.first args) in
      accumulate (Acc_delay (acc, delayed)) next (Args.rest args)
  | Flush next -> accumulate (Acc_flush acc) next args
  | Format_subst (_, relation, next) ->
      accumulate acc (concat_fmt (Args.substitute relation (Args.first args)) next) (Args.rest args)
  | Formatting_lit (hint, next) -> accumulate (Acc_formatting_lit (acc, hint)) next args
  | Formatting_gen (Open_box (Format (inner, _)), next) ->
      let description, args = accumulate End_of_acc inner args in
      accumulate (Acc_formatting_gen (acc, Acc_open_box description)) next args
  | Formatting_gen (Open_tag (Format (inner, _)), next) ->
      let description, args = accumulate End_of_acc inner args in
      accumulate (Acc_formatting_gen (acc, Acc_open_tag description)) next args
  | _ ->
      let (Converted (text, next, args)) = Stdlib__Format_data.convert format args in
      accumulate (Acc_data_string (acc, text)) next args

let make_printf finish acc format =
  Args.collect format (fun args -> finish (fst (accumulate acc format args)))

let make_iprintf finish state format = Args.collect format (fun _ -> finish state)
let string_of_formatting_lit = Stdlib__Format_data.hint_source

let rec replay sink acc =
  let write earlier text =
    replay sink earlier;
    Plain.add_string sink text
  in
  match acc with
  | End_of_acc -> ()
  | Acc_string_literal (earlier, text) | Acc_data_string (earlier, text) -> write earlier text
  | Acc_char_literal (earlier, c) | Acc_data_char (earlier, c) -> write earlier (String.make 1 c)
  | Acc_formatting_lit (earlier, hint) -> write earlier (string_of_formatting_lit hint)
  | Acc_formatting_gen (earlier, Acc_open_box description) ->
      write earlier "@[";
      replay sink description
  | Acc_formatting_gen (earlier, Acc_open_tag description) ->
      write earlier "@{";
      replay sink description
  | Acc_delay (earlier, printer) ->
      replay sink earlier;
      Plain.call sink printer
  | Acc_flush earlier ->
      replay sink earlier;
      Plain.flush sink
  | Acc_invalid_arg (earlier, message) ->
      replay sink earlier;
      invalid_arg message

let output_acc channel acc = replay (To_channel channel) acc
let bufput_acc buffer acc = replay (To_buffer buffer) acc
let strput_acc buffer acc = replay (To_string buffer) acc

(* Types. Both sides of a relation have the same shape, so only static types change here. *)

external cast : 'a -> 'b = "%identity"

let symm relation = cast relation
let trans relation _ = cast relation
let recast format _ = cast format

exception Type_mismatch

let type_format format expected =
  if Format_type.of_fmt format = Format_type.of_fmtty expected then cast format
  else raise Type_mismatch

(* Text *)

let char_of_iconv = Stdlib__Format_source.int_letter
let string_of_fmt = Stdlib__Format_source.to_string
let string_of_fmtty description = Format_type.(to_string (of_fmtty description))
let open_box_of_string text = Stdlib__Box_spec.parse text ~start:0 ~stop:(String.length text)

let fmt_ebb_of_string ?(legacy_behavior = true) source =
  Fmt_EBB (Stdlib__Format_parser.parse ~strict:(not legacy_behavior) source)

let parse_as expected expected_source source =
  let format = Stdlib__Format_parser.parse ~strict:false source in
  if Format_type.of_fmt format <> expected then
    Printf.ksprintf failwith "bad input: format type mismatch between %S and %S" source
      expected_source;
  Format (format, source)

let format_of_string_fmtty source description =
  parse_as (Format_type.of_fmtty description) (string_of_fmtty description) source

let format_of_string_format source (Format (model, model_source)) =
  parse_as (Format_type.of_fmt model) model_source source
