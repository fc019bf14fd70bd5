type spec =
  | Unit of (unit -> unit)
  | Bool of (bool -> unit)
  | Set of bool ref
  | Clear of bool ref
  | String of (string -> unit)
  | Set_string of string ref
  | Int of (int -> unit)
  | Set_int of int ref
  | Float of (float -> unit)
  | Set_float of float ref
  | Tuple of spec list
  | Symbol of string list * (string -> unit)
  | Rest of (string -> unit)
  | Rest_all of (string list -> unit)
  | Expand of (string -> string array)

type key = string
type doc = string
type usage_msg = string
type anon_fun = (string -> unit)
exception Help of string
exception Bad of string

let current = ref 0

(* Usage *)

(* Stops the parse; the text is the complaint, without the name of the program. *)
exception Refused of string
exception Help_wanted

let find_option key options = List.find_opt (fun (name, _, _) -> name = key) options

let with_help options =
  let help key = (key, Unit (fun () -> raise Help_wanted), " Display this list of options") in
  let missing =
    List.filter (fun key -> Option.is_none (find_option key options)) [ "-help"; "--help" ]
  in
  options @ List.map help missing

let choices opening separator closing = function
  | [] -> "<none>"
  | symbols -> opening ^ String.concat separator symbols ^ closing

let usage_string options heading =
  let line = function
    | _, _, "" -> ""
    | key, Symbol (symbols, _), doc -> "  " ^ key ^ " " ^ choices "{" "|" "}" symbols ^ doc ^ "\n"
    | key, _, doc -> "  " ^ key ^ " " ^ doc ^ "\n"
  in
  String.concat "" (heading :: "\n" :: List.map line (with_help options))

let usage options heading = prerr_string (usage_string options heading)

(* Where the explanation starts, after the name of the option's value. *)
let explanation_start doc =
  let rec after_spaces i =
    if i < String.length doc && doc.[i] = ' ' then after_spaces (i + 1) else i
  in
  match (String.index_opt doc '\t', String.index_opt doc ' ') with
  | Some gap, _ | None, Some gap -> after_spaces (gap + 1)
  | None, None -> String.length doc

let without_first_tab doc =
  match String.index_opt doc '\t' with
  | Some tab -> String.mapi (fun i c -> if i = tab then ' ' else c) doc
  | None -> doc

let align ?(limit = max_int) options =
  let options = with_help options in
  let lead (key, spec, doc) =
    String.length key + match spec with Symbol _ -> 0 | _ -> explanation_start doc
  in
  let column =
    min limit (List.fold_left (fun widest option -> max widest (lead option)) 0 options)
  in
  let spaces count = String.make (max 0 count) ' ' in
  let pad ((key, spec, doc) as option) =
    let cut = explanation_start doc and plain = without_first_tab doc in
    match spec with
    | _ when doc = "" -> option
    | Symbol _ -> (key, spec, "\n" ^ spaces (max 0 (column - cut) + 3) ^ plain)
    | _ ->
        let explanation = String.sub plain cut (String.length plain - cut) in
        (key, spec, String.sub plain 0 cut ^ spaces (column - lead option) ^ explanation)
  in
  List.map pad options

(* Parsing *)

(* [inline] is the text after the [=] of the option [word], if it has one. *)
type context = {
  words : string array ref;
  index : int ref;
  may_expand : bool;
  word : string;
  inline : string option;
}

let refuse format = Printf.ksprintf (fun complaint -> raise (Refused complaint)) format

let wrong context value expected =
  refuse "wrong argument '%s'; option '%s' expects %s" value context.word expected

let no_value context = Option.iter (fun value -> wrong context value "no argument") context.inline
let has_next context = !(context.index) + 1 < Array.length !(context.words)
let next context = !(context.words).(!(context.index) + 1)

(* The index moves only after the value has been used. *)
let with_value context use =
  match context.inline with
  | Some value -> use value
  | None ->
      if not (has_next context) then refuse "option '%s' needs an argument" context.word;
      use (next context);
      incr context.index

let with_parsed context parse expected use =
  with_value context (fun text ->
      match parse text with Some value -> use value | None -> wrong context text expected)

let each_remaining context use =
  no_value context;
  while has_next context do
    with_value context use
  done

let expand context words_for =
  if not context.may_expand then
    invalid_arg "Arg.Expand is is only allowed with Arg.parse_and_expand_argv_dynamic";
  let extra = ref [||] in
  with_value context (fun value -> extra := words_for value);
  let words = !(context.words) and cut = !(context.index) + 1 in
  context.words :=
    Array.concat [ Array.sub words 0 cut; !extra; Array.sub words cut (Array.length words - cut) ]

let rec perform context = function
  | Unit action ->
      no_value context;
      action ()
  | Set flag -> perform context (Unit (fun () -> flag := true))
  | Clear flag -> perform context (Unit (fun () -> flag := false))
  | String use -> with_value context use
  | Bool use -> with_parsed context bool_of_string_opt "a boolean" use
  | Int use -> with_parsed context int_of_string_opt "an integer" use
  | Float use -> with_parsed context float_of_string_opt "a float" use
  | Set_string cell -> perform context (String (( := ) cell))
  | Set_int cell -> perform context (Int (( := ) cell))
  | Set_float cell -> perform context (Float (( := ) cell))
  | Symbol (symbols, use) ->
      let known text = List.find_opt (String.equal text) symbols in
      with_parsed context known ("one of: " ^ choices "" " " "" symbols) use
  | Tuple specs ->
      no_value context;
      List.iter (perform context) specs
  | Rest use -> each_remaining context use
  | Rest_all use ->
      let rest = ref [] in
      each_remaining context (fun word -> rest := word :: !rest);
      use (List.rev !rest)
  | Expand words_for -> expand context words_for

let resolve word options =
  let found key inline =
    Option.map (fun (_, spec, _) -> (spec, inline)) (find_option key options)
  in
  match (found word None, String.index_opt word '=') with
  | None, Some equals ->
      let value = String.sub word (equals + 1) (String.length word - equals - 1) in
      found (String.sub word 0 equals) (Some value)
  | exact, _ -> exact

let parse_words ~may_expand index words options anonymous heading =
  let program = if !index < Array.length !words then !words.(!index) else "(?)" in
  let parse_word word =
    if not (String.starts_with ~prefix:"-" word) then anonymous word
    else
      match resolve word !options with
      | Some (spec, inline) -> perform { words; index; may_expand; word; inline } spec
      | None when word = "-help" || word = "--help" -> raise Help_wanted
      | None -> refuse "unknown option '%s'" word
  in
  incr index;
  while !index < Array.length !words do
    match parse_word !words.(!index) with
    | () -> incr index
    | exception Help_wanted -> raise (Help (usage_string !options heading))
    | exception (Refused complaint | Bad complaint) ->
        raise (Bad (program ^ ": " ^ complaint ^ ".\n" ^ usage_string !options heading))
  done

let parse_and_expand_argv_dynamic index words options anonymous heading =
  parse_words ~may_expand:true index words options anonymous heading

let parse_argv_dynamic ?(current = current) words options anonymous heading =
  parse_words ~may_expand:false current (ref words) options anonymous heading

let parse_argv ?current words options anonymous heading =
  parse_argv_dynamic ?current words (ref options) anonymous heading

let exit_on_stop parse =
  try parse () with
  | Help text ->
      print_string text;
      exit 0
  | Bad text ->
      prerr_string text;
      exit 2

let parse_dynamic options anonymous heading =
  exit_on_stop (fun () -> parse_argv_dynamic Sys.argv options anonymous heading)

let parse options anonymous heading = parse_dynamic (ref options) anonymous heading

let parse_expand options anonymous heading =
  exit_on_stop (fun () ->
      parse_words ~may_expand:true (ref !current) (ref Sys.argv) (ref options) anonymous heading)

(* Files of arguments *)

let read_words terminator path =
  let text = In_channel.with_open_bin path In_channel.input_all in
  match List.rev (String.split_on_char terminator text) with
  | "" :: words | words -> Array.of_list (List.rev words)

let without_return line =
  if String.ends_with ~suffix:"\r" line then String.sub line 0 (String.length line - 1) else line

let read_arg path = Array.map without_return (read_words '\n' path)
let read_arg0 path = read_words '\000' path

let write_words terminator path words =
  Out_channel.with_open_bin path (fun channel ->
      Array.iter (fun word -> output_string channel (word ^ terminator)) words)

let write_arg path words = write_words "\n" path words
let write_arg0 path words = write_words "\000" path words
