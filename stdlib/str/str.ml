module Matcher = Str__Matcher
module DLS = Domain.DLS [@@alert "-unstable"]

type regexp = Str__Program.t

let regexp source = Str__Program.compile ~fold_case:false source
let regexp_case_fold source = Str__Program.compile ~fold_case:true source

let quote text =
  let quoted = Buffer.create (2 * String.length text) in
  let add c =
    if String.contains "[]*.\\?+^$" c then Buffer.add_char quoted '\\';
    Buffer.add_char quoted c
  in
  String.iter add text;
  Buffer.contents quoted

let regexp_string text = text |> quote |> regexp
let regexp_string_case_fold text = text |> quote |> regexp_case_fold

(* Substrings *)

let between text start stop = String.sub text start (stop - start)
let string_before text stop = between text 0 stop
let string_after text start = between text start (String.length text)
let first_chars = string_before
let last_chars text count = string_after text (String.length text - count)

(* Matching *)

let latest : int array ref DLS.key = DLS.new_key (fun () -> ref [||])

let[@inline] attempt caller matcher regexp text start =
  if start < 0 || start > String.length text then invalid_arg caller;
  let offsets = matcher regexp text start in
  DLS.get latest := offsets;
  offsets

let matched offsets = Array.length offsets > 0
let start_of offsets = if matched offsets then offsets.(0) else raise Not_found

let string_match regexp text start =
  matched (attempt "Str.string_match" (Matcher.match_at ~partial:false) regexp text start)

let string_partial_match regexp text start =
  matched (attempt "Str.string_partial_match" (Matcher.match_at ~partial:true) regexp text start)

let find regexp text start = attempt "Str.search_forward" Matcher.search_forward regexp text start
let search_forward regexp text start = start_of (find regexp text start)

let search_backward regexp text start =
  start_of (attempt "Str.search_backward" Matcher.search_backward regexp text start)

let group_offset caller group side =
  let offsets = !(DLS.get latest) in
  if group < 0 || group >= Array.length offsets / 2 then invalid_arg caller;
  let offset = offsets.((2 * group) + side) in
  if offset < 0 then raise Not_found else offset

let group_beginning group = group_offset "Str.group_beginning" group 0
let group_end group = group_offset "Str.group_end" group 1
let match_beginning () = group_beginning 0
let match_end () = group_end 0

let matched_group group text =
  let offset side = group_offset "Str.matched_group" group side in
  between text (offset 0) (offset 1)

let matched_string text = matched_group 0 text

(* Replacing *)

let expand template text =
  let result = Buffer.create (2 * String.length template) in
  let add_group digit =
    match matched_group (Char.code digit - Char.code '0') text with
    | part -> Buffer.add_string result part
    | exception (Not_found | Invalid_argument _) ->
        failwith "Str.replace: reference to unmatched group"
  in
  let add escaped c =
    (match (escaped, c) with
    | false, '\\' -> ()
    | false, _ | true, '\\' -> Buffer.add_char result c
    | true, '0' .. '9' -> add_group c
    | true, _ -> Buffer.add_string result ("\\" ^ String.make 1 c));
    c = '\\' && not escaped
  in
  if String.fold_left add false template then failwith "Str.replace: illegal backslash sequence";
  Buffer.contents result

let replace_matched template text =
  if String.contains template '\\' then expand template text else template

(* After an empty match, the search moves on by one character. *)
let substitute ~all regexp replacement text =
  let size = String.length text in
  let result = Buffer.create size in
  let rec from copied start =
    let offsets = if start > size then [||] else find regexp text start in
    if not (matched offsets) then copied
    else begin
      let first = offsets.(0) and stop = offsets.(1) in
      Buffer.add_substring result text copied (first - copied);
      Buffer.add_string result (replacement text);
      if all then from stop (if stop = first then stop + 1 else stop) else stop
    end
  in
  let copied = from 0 0 in
  Buffer.add_substring result text copied (size - copied);
  Buffer.contents result

let global_substitute regexp replacement text = substitute ~all:true regexp replacement text
let substitute_first regexp replacement text = substitute ~all:false regexp replacement text
let global_replace regexp template text = global_substitute regexp (replace_matched template) text
let replace_first regexp template text = substitute_first regexp (replace_matched template) text

(* Splitting *)

type split_result =
    Text of string
  | Delim of string

(* The first delimiter that ends after [start]. *)
let next_delimiter regexp text start =
  let offsets = find regexp text start in
  if (not (matched offsets)) || offsets.(1) > start then offsets
  else if start < String.length text then find regexp text (start + 1)
  else [||]

(* Gives [add] each piece of text, with the range of the delimiter after it. *)
let cut ~keep_last add regexp text start limit =
  let size = String.length text in
  let rec from start limit pieces =
    if start = size && not keep_last then pieces
    else
      let offsets = if limit = 1 then [||] else next_delimiter regexp text start in
      if not (matched offsets) then add (string_after text start) None pieces
      else
        let piece = between text start offsets.(0) in
        from offsets.(1) (limit - 1) (add piece (Some offsets) pieces)
  in
  List.rev (from start limit [])

let text_only piece _ pieces = piece :: pieces

let bounded_split regexp text limit =
  let start = if string_match regexp text 0 then match_end () else 0 in
  cut ~keep_last:false text_only regexp text start limit

let bounded_split_delim regexp text limit =
  if text = "" then [] else cut ~keep_last:true text_only regexp text 0 limit

let bounded_full_split regexp text limit =
  let add piece delimiter pieces =
    let pieces = if piece = "" then pieces else Text piece :: pieces in
    match delimiter with
    | Some offsets -> Delim (between text offsets.(0) offsets.(1)) :: pieces
    | None -> pieces
  in
  cut ~keep_last:false add regexp text 0 limit

let split regexp text = bounded_split regexp text 0
let split_delim regexp text = bounded_split_delim regexp text 0
let full_split regexp text = bounded_full_split regexp text 0
