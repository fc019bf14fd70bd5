open CamlinternalFormatBasics
module Input = Stdlib__Scan_input
module Token = Stdlib__Scan_token

module Scanning = struct
  type in_channel = Input.t
  type scanbuf = in_channel
  type file_name = string

  let stdin = Input.of_channel ~name:"-" ~close_at_end:false stdin
  let open_in name = Input.of_channel ~name ~close_at_end:true (open_in name)
  let open_in_bin name = Input.of_channel ~name ~close_at_end:true (open_in_bin name)
  let close_in = Input.close
  let from_file = open_in
  let from_file_bin = open_in_bin
  let from_string = Input.of_string
  let from_function = Input.of_function

  let from_channel channel =
    Input.of_channel ~name:"unnamed Stdlib input channel" ~close_at_end:false channel

  let end_of_input source = Input.peek source = Input.end_of_input
  let beginning_of_input = Input.untouched
  let name_of_input = Input.name
end

type ('a, 'b, 'c, 'd) scanner =
     ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd, 'd) format6 -> 'c

type ('a, 'b, 'c, 'd) scanner_opt =
     ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd option, 'd) format6 -> 'c

exception Scan_failure of string

(* The values read, for a function of type ['a] that returns ['f]. *)
type (_, _) values = [] : ('f, 'f) values | ( :: ) : 'x * ('a, 'f) values -> ('x -> 'a, 'f) values

let rec apply : type a f. a -> (a, f) values -> f =
 fun receiver values ->
  match values with
  | [] -> receiver
  | [ x ] -> receiver x
  | [ x; y ] -> receiver x y
  | x :: y :: z :: others -> apply (receiver x y z) others

(* The [%r] readers that are still to be used. Their types are those that the format gives them. *)
type readers = (Input.t -> Obj.t) list ref

let run_reader (readers : readers) source =
  let reader = List.hd !readers in
  readers := List.tl !readers;
  Obj.obj (reader source)

let limit = function Some width -> width | None -> max_int

let width_of : type x y. (x, y) padding -> int = function
  | No_padding -> max_int
  | Lit_padding ((Right | Zeros), width) -> width
  | Lit_padding (Left, _) -> invalid_arg "scanf: bad conversion \"%-\""
  | Arg_padding _ -> invalid_arg "scanf: bad conversion \"%*\""

let precision_of : type x y. (x, y) precision -> int = function
  | No_precision -> max_int
  | Lit_precision digits -> digits
  | Arg_precision -> invalid_arg "scanf: bad conversion \"%*\""

(* An indication after a string gives the character that ends it; the rest of it is plain text. *)
let split_indication : type a b c d e f.
    (a, b, c, d, e, f) fmt -> char option * (a, b, c, d, e, f) fmt = function
  | Formatting_lit (hint, next) ->
      let text = Stdlib__Format_data.hint_source hint in
      (Some text.[1], String_literal (String.sub text 2 (String.length text - 2), next))
  | Formatting_gen (Open_box (Format (inner, _)), next) -> (Some '[', concat_fmt inner next)
  | Formatting_gen (Open_tag (Format (inner, _)), next) -> (Some '{', concat_fmt inner next)
  | other -> (None, other)

let as_mismatch parse = try parse () with Failure message -> raise (Token.Mismatch message)

let read_format source width description =
  let text = Token.quoted_string source (limit width) in
  as_mismatch (fun () -> CamlinternalFormat.format_of_string_fmtty text description)

(* Widths and precisions from arguments are refused, so no conversion takes extra values. *)
external without_star : ('x, 'f) values -> ('y, 'f) values = "%identity"

let rec scan : type a c d e f. Input.t -> readers -> (a, Input.t, c, d, e, f) fmt -> (a, f) values =
 fun source readers format ->
  let[@inline] return value next = value :: scan source readers next in
  let numeral style width precision =
    ignore (precision_of precision);
    Token.integer source style (width_of width)
  in
  let expect text next =
    String.iter (Token.expect source) text;
    scan source readers next
  in
  match format with
  | End_of_format -> []
  | Char_literal (c, next) ->
      Token.expect source c;
      scan source readers next
  | String_literal (text, next) -> expect text next
  | Formatting_lit (hint, next) -> expect (Stdlib__Format_data.hint_source hint) next
  | Formatting_gen (Open_box (Format (inner, _)), next) -> expect "@[" (concat_fmt inner next)
  | Formatting_gen (Open_tag (Format (inner, _)), next) -> expect "@{" (concat_fmt inner next)
  | Char next -> return (Token.char source) next
  | Caml_char next -> return (Token.quoted_char source) next
  | Scan_next_char next -> return (Input.peek_char source) next
  | Scan_get_counter (counter, next) -> return (Input.count source counter) next
  | String (width, next) -> (
      match split_indication next with
      | None, next -> without_star (return (Token.word source (width_of width)) next)
      | Some stop, next -> without_star (return (Token.until source stop (width_of width)) next))
  | Scan_char_set (width, set, next) ->
      let stop, next = split_indication next in
      return (Token.members source set ~stop (limit width)) next
  | Caml_string (width, next) ->
      without_star (return (Token.quoted_string source (width_of width)) next)
  | Bool (width, next) ->
      ignore (width_of width);
      without_star (return (Token.bool source) next)
  | Int (Int_d, No_padding, No_precision, next) -> return (Token.decimal source) next
  | Int (style, width, digits, next) ->
      without_star (return (int_of_string (numeral style width digits)) next)
  | Int32 (style, width, digits, next) ->
      without_star (return (Int32.of_string (numeral style width digits)) next)
  | Int64 (style, width, digits, next) ->
      without_star (return (Int64.of_string (numeral style width digits)) next)
  | Nativeint (style, width, digits, next) ->
      without_star (return (Nativeint.of_string (numeral style width digits)) next)
  | Float ((_, kind), width, digits, next) ->
      let width = width_of width in
      without_star (return (Token.float source kind width ~precision:(precision_of digits)) next)
  | Reader next -> return (run_reader readers source) next
  | Format_arg (width, description, next) -> return (read_format source width description) next
  | Format_subst (width, relation, next) ->
      let inner = read_format source width (erase_rel relation) in
      return inner (concat_fmt (Stdlib__Format_args.substitute relation inner) next)
  | Ignored_param (skipped, next) -> (
      let (Param_format_EBB kept) =
        CamlinternalFormat.param_format_of_ignored_format skipped next
      in
      match scan source readers kept with _ :: others -> others | [] -> assert false)
  | Flush next ->
      if not (Scanning.end_of_input source) then raise (Token.Mismatch "end of input not found");
      scan source readers next
  | Alpha _ -> invalid_arg "scanf: bad conversion \"%a\""
  | Theta _ -> invalid_arg "scanf: bad conversion \"%t\""
  | Custom _ -> invalid_arg "scanf: bad conversion \"%?\" (custom converter)"

let rec count_readers (arguments : Stdlib__Format_type.t) =
  let add count : Stdlib__Format_type.argument -> int = function
    | Simple (Reader | Ignored_reader) -> count + 1
    | Substitution inner -> count + count_readers inner
    | Simple _ | Format_value _ -> count
  in
  List.fold_left add 0 arguments

let rec to_readers : type a. a Stdlib__Format_args.t -> (Input.t -> Obj.t) list = function
  | [] -> []
  | reader :: others -> Obj.magic reader :: to_readers others

(* Takes the readers and the receiver, then scans. *)
let scanner source ~succeed ~fail (Format (format, text)) =
  let run readers receiver =
    Input.drop_token source;
    match scan source (ref (to_readers readers)) format with
    | values -> succeed receiver values
    | exception Token.Mismatch message -> fail source (Scan_failure message)
    | exception ((Scan_failure _ | Failure _ | End_of_file) as error) -> fail source error
    | exception Invalid_argument message ->
        invalid_arg (message ^ " in format \"" ^ String.escaped text ^ "\"")
  in
  Stdlib__Format_args.curry (count_readers (Stdlib__Format_type.of_fmt format)) run

let report source = function
  | Scan_failure message | Failure message ->
      let place = string_of_int (Input.count source Char_counter) in
      raise (Scan_failure ("scanf: bad input at char number " ^ place ^ ": " ^ message))
  | error -> raise error

let kscanf source fail (format : (_, _, _, 'c, _, _) format6) : 'c =
  scanner source ~succeed:apply ~fail format

let bscanf_opt source (format : ('a, _, _, 'c, 'a -> 'd option, 'd) format6) : 'c =
  let succeed receiver values = Some (apply receiver values) in
  scanner source ~succeed ~fail:(fun _ _ -> None) format

let bscanf source format = kscanf source report format
let ksscanf text fail format = kscanf (Input.of_string text) fail format
let sscanf text format = ksscanf text report format
let sscanf_opt text format = bscanf_opt (Input.of_string text) format
let scanf format = bscanf Scanning.stdin format
let scanf_opt format = bscanf_opt Scanning.stdin format

let format_from_string text model =
  try CamlinternalFormat.format_of_string_format text model
  with Failure message -> raise (Scan_failure message)

let bscanf_format source model receiver =
  Input.drop_token source;
  match Token.quoted_string source max_int with
  | text -> receiver (format_from_string text model)
  | exception Token.Mismatch message -> raise (Scan_failure message)

let sscanf_format text model receiver = bscanf_format (Input.of_string text) model receiver
let unescaped text = sscanf ("\"" ^ text ^ "\"") "%S%!" (fun plain -> plain)
