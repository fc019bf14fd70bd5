open CamlinternalFormatBasics

external cast : 'a -> 'b = "%identity"

let unskip (type a b c d y x) (skipped : (a, b, c, d, y, x) ignored) next =
  let next = cast next in
  let width = function None -> No_padding | Some n -> Lit_padding (Right, n) in
  match skipped with
  | Ignored_char -> cast (Char next)
  | Ignored_caml_char -> cast (Caml_char next)
  | Ignored_scan_next_char -> cast (Scan_next_char next)
  | Ignored_reader -> cast (Reader next)
  | Ignored_string size -> cast (String (width size, next))
  | Ignored_caml_string size -> cast (Caml_string (width size, next))
  | Ignored_bool size -> cast (Bool (width size, next))
  | Ignored_int (style, size) -> cast (Int (style, width size, No_precision, next))
  | Ignored_int32 (style, size) -> cast (Int32 (style, width size, No_precision, next))
  | Ignored_int64 (style, size) -> cast (Int64 (style, width size, No_precision, next))
  | Ignored_nativeint (style, size) -> cast (Nativeint (style, width size, No_precision, next))
  | Ignored_float (size, digits) ->
      let precision = match digits with None -> No_precision | Some n -> Lit_precision n in
      cast (Float ((Float_flag_, Float_f), width size, precision, next))
  | Ignored_format_arg (size, inner) -> cast (Format_arg (size, inner, next))
  | Ignored_format_subst (size, inner) -> cast (Format_subst (size, cast inner, next))
  | Ignored_scan_char_set (size, set) -> cast (Scan_char_set (size, set, next))
  | Ignored_scan_get_counter counter -> cast (Scan_get_counter (counter, next))

let int_letter = function
  | Int_d | Int_pd | Int_sd | Int_Cd -> 'd'
  | Int_i | Int_pi | Int_si | Int_Ci -> 'i'
  | Int_u | Int_Cu -> 'u'
  | Int_o | Int_Co -> 'o'
  | Int_x | Int_Cx -> 'x'
  | Int_X | Int_CX -> 'X'

let int_flag = function
  | Int_pd | Int_pi -> "+"
  | Int_sd | Int_si -> " "
  | Int_Cd | Int_Ci | Int_Cu | Int_Co | Int_Cx | Int_CX -> "#"
  | Int_d | Int_i | Int_u | Int_o | Int_x | Int_X -> ""

let float_flag (sign, kind) =
  (match sign with Float_flag_ -> "" | Float_flag_p -> "+" | Float_flag_s -> " ")
  ^ if kind = Float_CF then "#" else ""

let float_letter = function
  | Float_f -> "f"
  | Float_F | Float_CF -> "F"
  | Float_e -> "e"
  | Float_E -> "E"
  | Float_g -> "g"
  | Float_G -> "G"
  | Float_h -> "h"
  | Float_H -> "H"

let side = function Left -> "-" | Right -> "" | Zeros -> "0"
let optional_width = function None -> "" | Some n -> string_of_int n

let width : type x y. (x, y) padding -> string = function
  | No_padding -> ""
  | Lit_padding (where, n) -> side where ^ string_of_int n
  | Arg_padding where -> side where ^ "*"

let precision : type x y. (x, y) precision -> string = function
  | No_precision -> ""
  | Lit_precision n -> "." ^ string_of_int n
  | Arg_precision -> ".*"

let integer kind style size digits =
  int_flag style ^ width size ^ precision digits ^ kind ^ String.make 1 (int_letter style)

let escape special text =
  let escape_char c = (if String.contains special c then "%" else "") ^ String.make 1 c in
  String.concat "" (List.map escape_char (List.of_seq (String.to_seq text)))

(* A closing bracket has to come first, and a dash last. *)
let char_set set =
  let negated = Stdlib__Char_set.mem set '\000' in
  let has c = Stdlib__Char_set.mem set c <> negated in
  let ordinary code =
    code < 256 && has (Char.chr code) && not (String.contains "]-" (Char.chr code))
  in
  let member code = escape "%@" (String.make 1 (Char.chr code)) in
  let rec run_end code = if ordinary (code + 1) then run_end (code + 1) else code in
  let rec runs code =
    if code > 255 then ""
    else if not (ordinary code) then runs (code + 1)
    else
      let last = run_end code in
      if last < code + 2 then member code ^ runs (code + 1)
      else member code ^ "-" ^ member last ^ runs (last + 1)
  in
  let apart c = if has c then String.make 1 c else "" in
  match apart ']' ^ runs 1 ^ apart '-' with
  | "" -> if negated then "[\000-\255]" else "[^\000-\255]"
  | members -> (if negated then "[^" else "[") ^ members ^ "]"

let nested inner = Stdlib__Format_type.(to_string (of_fmtty inner))

let rec custom : type a x y. (a, x, y) custom_arity -> string = function
  | Custom_zero -> ""
  | Custom_succ fewer -> "%?" ^ custom fewer

(* [percent] opens the first conversion. *)
let rec pieces : type a b c d e f. string -> (a, b, c, d, e, f) fmt -> string list =
 fun percent format ->
  let verbatim text next = text :: pieces "%" next in
  let conversion text next = verbatim (percent ^ text) next in
  match format with
  | End_of_format -> []
  | String_literal (text, next) -> verbatim (escape "%" text) next
  | Char_literal (c, next) -> verbatim (escape "%" (String.make 1 c)) next
  | Char next -> conversion "c" next
  | Caml_char next -> conversion "C" next
  | Scan_next_char next -> conversion "0c" next
  | String (size, next) -> conversion (width size ^ "s") next
  | Caml_string (size, next) -> conversion (width size ^ "S") next
  | Bool (size, next) -> conversion (width size ^ "B") next
  | Int (style, size, digits, next) -> conversion (integer "" style size digits) next
  | Int32 (style, size, digits, next) -> conversion (integer "l" style size digits) next
  | Int64 (style, size, digits, next) -> conversion (integer "L" style size digits) next
  | Nativeint (style, size, digits, next) -> conversion (integer "n" style size digits) next
  | Float (style, size, digits, next) ->
      conversion (float_flag style ^ width size ^ precision digits ^ float_letter (snd style)) next
  | Alpha next -> conversion "a" next
  | Theta next -> conversion "t" next
  | Reader next -> conversion "r" next
  | Flush next -> conversion "!" next
  | Custom (arity, _, next) -> verbatim (custom arity) next
  | Format_arg (size, inner, next) ->
      conversion (optional_width size ^ "{" ^ nested inner ^ "%}") next
  | Format_subst (size, inner, next) ->
      conversion (optional_width size ^ "(" ^ nested inner ^ "%)") next
  | Scan_char_set (size, set, next) -> conversion (optional_width size ^ char_set set) next
  | Scan_get_counter (Line_counter, next) -> conversion "l" next
  | Scan_get_counter (Char_counter, next) -> conversion "n" next
  | Scan_get_counter (Token_counter, next) -> conversion "N" next
  | Ignored_param (skipped, next) -> pieces "%_" (unskip skipped next)
  | Formatting_lit (hint, next) -> verbatim (escape "%" (Stdlib__Format_data.hint_source hint)) next
  | Formatting_gen (Open_box (Format (_, source)), next) -> verbatim ("@[" ^ source) next
  | Formatting_gen (Open_tag (Format (_, source)), next) -> verbatim ("@{" ^ source) next

let to_string format = String.concat "" (pieces "%" format)
