(* Each piece of the text gives a function that puts its node before the rest of the format. Their
   types are erased: they depend on the text, so [Format_type] checks them afterwards. *)

open CamlinternalFormatBasics
module Char_set = Stdlib__Char_set

type erased = (unit, unit, unit, unit, unit, unit) fmt

external erase : (_, _, _, _, _, _) fmt -> erased = "%identity"
external cast : 'a -> 'b = "%identity"

type cursor = { source : string; strict : bool; stop : int; mutable at : int }
type size = Absent | Given of int | Star

type directive = {
  start : int;
  skipped : bool;
  flags : string;
  width : size;
  precision : size;
}

let quoted text = "\"" ^ String.escaped text ^ "\""

let fail cursor at problem =
  failwith
    ("invalid format " ^ quoted cursor.source ^ ": at character number " ^ string_of_int at ^ ", "
   ^ problem)

let peek cursor =
  if cursor.at >= cursor.stop then fail cursor cursor.stop "unexpected end of format";
  cursor.source.[cursor.at]

let take cursor =
  let c = peek cursor in
  cursor.at <- cursor.at + 1;
  c

let accept cursor c =
  let found = cursor.at < cursor.stop && cursor.source.[cursor.at] = c in
  if found then cursor.at <- cursor.at + 1;
  found

let take_while wanted cursor =
  let start = cursor.at in
  while cursor.at < cursor.stop && wanted cursor.source.[cursor.at] do
    cursor.at <- cursor.at + 1
  done;
  String.sub cursor.source start (cursor.at - start)

let is_digit c = '0' <= c && c <= '9'

let natural cursor =
  let digits = take_while is_digit cursor in
  ignore (peek cursor);
  match int_of_string_opt digits with
  | Some n when n <= Sys.max_string_length -> n
  | _ ->
      failwith
        ("invalid format " ^ quoted cursor.source ^ ": integer " ^ digits
       ^ " is greater than the limit " ^ string_of_int Sys.max_string_length)

(* Flags, width and precision *)

let size cursor =
  if is_digit (peek cursor) then Given (natural cursor)
  else if accept cursor '*' then Star
  else Absent

let directive cursor =
  let start = cursor.at - 1 in
  let skipped = accept cursor '_' in
  let flags = take_while (String.contains "0-+# ") cursor in
  let width = size cursor in
  let plain = { start; skipped; flags; width; precision = Absent } in
  if not (accept cursor '.') then plain
  else
    let negative = accept cursor '-' in
    let signed = negative || accept cursor '+' in
    let precision = if signed && not (is_digit (peek cursor)) then Absent else size cursor in
    let precision = if precision = Absent then Given 0 else precision in
    (* A negative precision aligns text on the left, where it stands in for the width. *)
    let is_width = width = Absent && String.contains "sSbB" (peek cursor) in
    let left = negative && is_width && not (String.contains flags '0') in
    { plain with precision; flags = (if left then "-" ^ flags else flags) }

let has directive flag = String.contains directive.flags flag

let incompatible cursor directive option =
  let letter = cursor.source.[cursor.at - 1] in
  let letter = if directive.skipped && option = "'*'" && letter <> 'c' then '_' else letter in
  let text = String.sub cursor.source directive.start (cursor.at - directive.start) in
  fail cursor directive.start
    (option ^ " is incompatible with '" ^ String.make 1 letter ^ "' in sub-format " ^ quoted text)

let padding directive ~zeros size : (_, _) padding =
  let side =
    if has directive '-' then Left else if zeros && has directive '0' then Zeros else Right
  in
  match size with
  | Given width -> cast (Lit_padding (side, width))
  | Star -> cast (Arg_padding side)
  | Absent when has directive '0' && not (has directive '-') -> cast (Lit_padding (Right, 0))
  | Absent -> cast No_padding

let precision directive : (_, _) precision =
  match directive.precision with
  | Absent -> cast No_precision
  | Given digits -> cast (Lit_precision digits)
  | Star -> cast Arg_precision

let fixed_size cursor directive = function
  | Given n -> Some n
  | Absent -> None
  | Star -> incompatible cursor directive "'*'"

let fixed_width cursor directive =
  match fixed_size cursor directive directive.width with
  | None when has directive '0' && not (has directive '-') -> Some 0
  | width -> width

let int_style directive letter =
  let alternate = has directive '#' and plus = has directive '+' and space = has directive ' ' in
  match letter with
  | 'd' -> if plus then Int_pd else if space then Int_sd else if alternate then Int_Cd else Int_d
  | 'i' -> if plus then Int_pi else if space then Int_si else if alternate then Int_Ci else Int_i
  | 'x' -> if alternate then Int_Cx else Int_x
  | 'X' -> if alternate then Int_CX else Int_X
  | 'o' -> if alternate then Int_Co else Int_o
  | _ -> if alternate && not (plus || space) then Int_Cu else Int_u

let float_style directive letter =
  let sign =
    if has directive '+' then Float_flag_p
    else if has directive ' ' then Float_flag_s
    else Float_flag_
  in
  match letter with
  | 'f' -> (sign, Float_f)
  | 'e' -> (sign, Float_e)
  | 'E' -> (sign, Float_E)
  | 'g' -> (sign, Float_g)
  | 'G' -> (sign, Float_G)
  | 'h' -> (sign, Float_h)
  | 'H' -> (sign, Float_H)
  | _ -> (sign, if has directive '#' then Float_CF else Float_F)

let useful_flags = function
  | 'd' | 'i' | 'l' | 'n' | 'L' | 'F' -> "0-+# "
  | 'u' | 'x' | 'X' | 'o' -> "0-#"
  | 'f' | 'e' | 'E' | 'g' | 'G' | 'h' | 'H' -> "0-+ "
  | 's' | 'S' | 'b' | 'B' -> "-"
  | 'c' -> "0"
  | _ -> ""

let check_flags cursor directive letter =
  let check flag =
    if not (String.contains (useful_flags letter) flag) then
      incompatible cursor directive ("'" ^ String.make 1 flag ^ "'")
  in
  if cursor.strict then String.iter check directive.flags

(* Ranges *)

(* A percent sign escapes itself and [@], and may stand alone only before [-] or the end. *)
let range_member cursor ~is_upper_end =
  match take cursor with
  | '%' when peek cursor = '%' || peek cursor = '@' -> take cursor
  | '%' when is_upper_end || not (peek cursor = '-' || peek cursor = ']') ->
      failwith
        ("invalid format " ^ quoted cursor.source
       ^ ": '%' alone is not accepted in character sets, use %% instead at position "
        ^ string_of_int (cursor.at - Bool.to_int is_upper_end)
        ^ ".")
  | c -> c

let char_set cursor =
  let set = Char_set.create () and negated = accept cursor '^' in
  let rec members () =
    let low = range_member cursor ~is_upper_end:false in
    let has_end = cursor.at + 1 < cursor.stop && cursor.source.[cursor.at + 1] <> ']' in
    let is_range = peek cursor = '-' && has_end in
    let high =
      if is_range && accept cursor '-' then range_member cursor ~is_upper_end:true else low
    in
    for code = Char.code low to Char.code high do
      Char_set.add set (Char.chr code)
    done;
    if not (accept cursor ']') then members ()
  in
  members ();
  let set = Bytes.to_string set in
  if negated then Char_set.complement set else set

(* Moves past the [%)] or [%}] that matches an opening just read. *)
let rec skip_to_closing cursor closing =
  if cursor.at >= cursor.stop then
    failwith
      ("invalid format " ^ quoted cursor.source ^ ": unclosed sub-format, expected \"%"
     ^ String.make 1 closing ^ "\" at character number " ^ string_of_int cursor.stop);
  if take cursor <> '%' then skip_to_closing cursor closing
  else begin
    ignore (accept cursor '_');
    match take cursor with
    | c when c = closing -> ()
    | (')' | '}') as c ->
        let other = if c = ')' then "}" else ")" in
        fail cursor (cursor.at - 1)
          ("character '" ^ other ^ "' expected, read '" ^ String.make 1 c ^ "'")
    | c ->
        if c = '(' then skip_to_closing cursor ')' else if c = '{' then skip_to_closing cursor '}';
        skip_to_closing cursor closing
  end

(* Indications *)

let signed_number cursor =
  let negative = accept cursor '-' in
  let digits = take_while is_digit cursor in
  Option.map (fun n -> if negative then -n else n) (int_of_string_opt digits)

(* Reads numbers and a closing [>], or nothing at all if that is not what follows. *)
let bracketed_numbers cursor ~most =
  let start = cursor.at in
  let rec numbers found =
    ignore (take_while (( = ) ' ') cursor);
    if found <> [] && accept cursor '>' then List.rev found
    else
      match if List.length found < most then signed_number cursor else None with
      | Some n -> numbers (n :: found)
      | None -> []
  in
  let found = if accept cursor '<' then numbers [] else [] in
  if found = [] then cursor.at <- start;
  found

let hint cursor =
  let start = cursor.at - 1 in
  let source () = String.sub cursor.source start (cursor.at - start) in
  if peek cursor = '<' then
    match bracketed_numbers cursor ~most:1 with
    | [ width ] -> Magic_size (source (), width)
    | _ -> Scan_indic (take cursor)
  else
    match take cursor with
    | ']' -> Close_box
    | '}' -> Close_tag
    | ',' -> Break ("@,", 0, 0)
    | ' ' -> Break ("@ ", 1, 0)
    | '?' -> FFlush
    | '\n' -> Force_newline
    | '.' -> Flush_newline
    | '@' -> Escaped_at
    | '%' when accept cursor '%' -> Escaped_percent
    | ';' -> (
        match bracketed_numbers cursor ~most:2 with
        | [ width; offset ] -> Break (source (), width, offset)
        | [ width ] -> Break (source (), width, 0)
        | _ -> Break ("@;", 1, 0))
    | c -> Scan_indic c

(* Nodes *)

let literal text next =
  if String.length text = 1 then Char_literal (text.[0], next) else String_literal (text, next)

let skip ignored next = erase (Ignored_param (ignored, cast next))

let integer cursor directive ~kind letter =
  let style = int_style directive letter in
  if directive.skipped then
    let width = fixed_width cursor directive in
    match kind with
    | 'l' -> skip (Ignored_int32 (style, width))
    | 'n' -> skip (Ignored_nativeint (style, width))
    | 'L' -> skip (Ignored_int64 (style, width))
    | _ -> skip (Ignored_int (style, width))
  else fun next ->
    let width () = padding directive ~zeros:(directive.precision = Absent) directive.width in
    match kind with
    | 'l' -> erase (Int32 (style, width (), precision directive, next))
    | 'n' -> erase (Nativeint (style, width (), precision directive, next))
    | 'L' -> erase (Int64 (style, width (), precision directive, next))
    | _ -> erase (Int (style, width (), precision directive, next))

(* For text, a precision stands in for a missing width. *)
let textual cursor directive letter =
  let by_precision = directive.width = Absent && fixed_width cursor directive = None in
  let size = if by_precision then directive.precision else directive.width in
  if directive.skipped then
    let width =
      if by_precision then fixed_size cursor directive size else fixed_width cursor directive
    in
    match letter with
    | 's' -> skip (Ignored_string width)
    | 'S' -> skip (Ignored_caml_string width)
    | _ -> skip (Ignored_bool width)
  else fun next ->
    match letter with
    | 's' -> erase (String (padding directive ~zeros:false size, next))
    | 'S' -> erase (Caml_string (padding directive ~zeros:false size, next))
    | _ -> erase (Bool (padding directive ~zeros:false size, next))

let is_int_letter c = String.contains "diuxXo" c

let rec nodes cursor =
  let rec pieces found =
    if cursor.at < cursor.stop then pieces (piece cursor :: found) else found
  in
  List.fold_left (fun next put -> put next) End_of_format (pieces [])

and piece cursor : erased -> erased =
  if accept cursor '%' then conversion cursor (directive cursor)
  else if accept cursor '@' then indication cursor
  else literal (take_while (fun c -> c <> '%' && c <> '@') cursor)

and indication cursor =
  let follows text =
    let size = String.length text in
    cursor.at + size <= cursor.stop && String.sub cursor.source cursor.at size = text
  in
  if cursor.at = cursor.stop || (follows "%" && not (follows "%%")) then literal "@"
  else if accept cursor '[' then
    let inner = description cursor in
    fun next -> Formatting_gen (Open_box inner, next)
  else if accept cursor '{' then
    let inner = description cursor in
    fun next -> Formatting_gen (Open_tag inner, next)
  else
    let hint = hint cursor in
    fun next -> Formatting_lit (hint, next)

and description cursor =
  let start = cursor.at in
  match String.index_from_opt cursor.source start '>' with
  | Some last when last < cursor.stop && cursor.source.[start] = '<' ->
      cursor.at <- last + 1;
      let inner = nodes { cursor with at = start; stop = last + 1 } in
      Format (inner, String.sub cursor.source start (last + 1 - start))
  | _ -> Format (End_of_format, "")

and nested_type cursor closing =
  let start = cursor.at in
  skip_to_closing cursor closing;
  Stdlib__Format_type.of_fmt (nodes { cursor with at = start; stop = cursor.at - 2 })

and conversion cursor directive =
  let letter = take cursor in
  let either ignored put = if directive.skipped then skip ignored else put in
  let counter kind =
    either (Ignored_scan_get_counter kind) (fun next -> erase (Scan_get_counter (kind, next)))
  in
  let described inner = Stdlib__Format_type.to_fmtty inner in
  check_flags cursor directive letter;
  match letter with
  | 'd' | 'i' | 'u' | 'x' | 'X' | 'o' -> integer cursor directive ~kind:' ' letter
  | ('l' | 'n' | 'L') when cursor.at < cursor.stop && is_int_letter (peek cursor) ->
      integer cursor directive ~kind:letter (take cursor)
  | 'l' -> counter Line_counter
  | 'n' -> counter Char_counter
  | 'L' | 'N' -> counter Token_counter
  | 's' | 'S' | 'b' | 'B' -> textual cursor directive letter
  | ('f' | 'e' | 'E' | 'g' | 'G' | 'F' | 'h' | 'H') when directive.skipped ->
      let digits = fixed_size cursor directive directive.precision in
      skip (Ignored_float (fixed_width cursor directive, digits))
  | 'f' | 'e' | 'E' | 'g' | 'G' | 'F' | 'h' | 'H' ->
      let width = padding directive ~zeros:true directive.width in
      fun next -> erase (Float (float_style directive letter, width, precision directive, next))
  | 'c' when fixed_width cursor directive = Some 0 ->
      either Ignored_scan_next_char (fun next -> erase (Scan_next_char next))
  | 'c' -> either Ignored_char (fun next -> erase (Char next))
  | 'C' -> either Ignored_caml_char (fun next -> erase (Caml_char next))
  | 'r' when directive.skipped -> skip Ignored_reader
  | 'r' -> fun next -> erase (Reader next)
  | ('a' | 't') when directive.skipped -> incompatible cursor directive "'_'"
  | 'a' -> fun next -> erase (Alpha next)
  | 't' -> fun next -> erase (Theta next)
  | '!' -> fun next -> Flush next
  | '%' | '@' -> literal (String.make 1 letter)
  | ',' -> fun next -> next
  | '[' ->
      let width = fixed_width cursor directive in
      let set = char_set cursor in
      either (Ignored_scan_char_set (width, set)) (fun next ->
          erase (Scan_char_set (width, set, next)))
  | '{' ->
      let width = fixed_width cursor directive in
      let inner = nested_type cursor '}' in
      either (Ignored_format_arg (width, described inner)) (fun next ->
          erase (Format_arg (width, described inner, next)))
  | '(' ->
      let width = fixed_width cursor directive in
      let inner = nested_type cursor ')' in
      either (Ignored_format_subst (width, described inner)) (fun next ->
          erase (Format_subst (width, described inner, next)))
  | '-' | '+' | '#' | ' ' | '_' ->
      fail cursor directive.start
        ("flag '" ^ String.make 1 letter
       ^ "' is only allowed after the '%', before padding and precision")
  | _ -> fail cursor (cursor.at - 1) ("invalid conversion \"%" ^ String.make 1 letter ^ "\"")

let parse ~strict source = cast (nodes { source; strict; at = 0; stop = String.length source })
