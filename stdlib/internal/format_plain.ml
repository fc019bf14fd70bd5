open CamlinternalFormatBasics
module Args = Stdlib__Format_args

type (_, _) sink =
  | To_channel : out_channel -> (out_channel, unit) sink
  | To_buffer : Buffer.t -> (Buffer.t, unit) sink
  | To_string : Buffer.t -> (unit, string) sink

let add_string : type b c. (b, c) sink -> string -> unit =
 fun sink text ->
  match sink with
  | To_channel channel -> output_string channel text
  | To_buffer buffer | To_string buffer -> Buffer.add_string buffer text

let add_char : type b c. (b, c) sink -> char -> unit =
 fun sink c ->
  match sink with
  | To_channel channel -> output_char channel c
  | To_buffer buffer | To_string buffer -> Buffer.add_char buffer c

let[@inline] call : type b c. (b, c) sink -> (b -> c) -> unit =
 fun sink printer ->
  match sink with
  | To_channel channel -> printer channel
  | To_buffer buffer -> printer buffer
  | To_string _ -> add_string sink (printer ())

let flush : type b c. (b, c) sink -> unit = function
  | To_channel channel -> flush channel
  | To_buffer _ | To_string _ -> ()

let rec print : type a b c d e f. (b, c) sink -> (a, b, c, d, e, f) fmt -> a Args.t -> f Args.t =
 fun sink format args ->
  match format with
  | End_of_format -> args
  | String_literal (text, next) ->
      add_string sink text;
      print sink next args
  | Char_literal (c, next) ->
      add_char sink c;
      print sink next args
  | String (No_padding, next) ->
      add_string sink (Args.first args);
      print sink next (Args.rest args)
  | Char next ->
      add_char sink (Args.first args);
      print sink next (Args.rest args)
  | Alpha next ->
      let printer = Args.first args and args = Args.rest args in
      call sink (fun destination -> printer destination (Args.first args));
      print sink next (Args.rest args)
  | Theta next ->
      call sink (Args.first args);
      print sink next (Args.rest args)
  | Flush next ->
      flush sink;
      print sink next args
  | Format_subst (_, relation, next) ->
      print sink next (print sink (Args.substitute relation (Args.first args)) (Args.rest args))
  | Formatting_lit (hint, next) ->
      add_string sink (Stdlib__Format_data.hint_source hint);
      print sink next args
  | Formatting_gen (Open_box (Format (inner, _)), next) ->
      add_string sink "@[";
      print sink next (print sink inner args)
  | Formatting_gen (Open_tag (Format (inner, _)), next) ->
      add_string sink "@{";
      print sink next (print sink inner args)
  | _ ->
      let (Converted (text, next, args)) = Stdlib__Format_data.convert format args in
      add_string sink text;
      print sink next args
