open CamlinternalFormatBasics
module Args = Stdlib__Format_args

type ('b, 'c, 'e, 'f) converted =
  | Converted : string * ('a, 'b, 'c, 'd, 'e, 'f) fmt * 'a Args.t -> ('b, 'c, 'e, 'f) converted

let[@inline] after_width : type x y. (x, y) padding -> x Args.t -> y Args.t =
 fun width args ->
  match width with No_padding -> args | Lit_padding _ -> args | Arg_padding _ -> Args.rest args

let[@inline] after_precision : type x y. (x, y) precision -> x Args.t -> y Args.t =
 fun precision args ->
  match precision with
  | No_precision -> args
  | Lit_precision _ -> args
  | Arg_precision -> Args.rest args

let precision_or : type x y. int -> (x, y) precision -> x Args.t -> int =
 fun default precision args ->
  match precision with
  | No_precision -> default
  | Lit_precision digits -> digits
  | Arg_precision -> Args.first args

let pad : type x y. (x, y) padding -> x Args.t -> string -> string =
 fun width args text ->
  match width with
  | No_padding -> text
  | Lit_padding (side, size) -> Stdlib__Padding.pad side size text
  | Arg_padding side -> Stdlib__Padding.pad side (Args.first args) text

let[@inline] plain to_text width next args =
  let value = after_width width args in
  Converted (pad width args (to_text (Args.first value)), next, Args.rest value)

let[@inline] number to_text default width precision next args =
  let sized = after_width width args in
  let value = after_precision precision sized in
  let text = to_text (precision_or default precision sized) (Args.first value) in
  Converted (pad width args text, next, Args.rest value)

let[@inline] integer widen bits style width precision next args =
  let to_text digits n = Stdlib__Int_text.convert style ~bits ~digits:(abs digits) (widen n) in
  number to_text 0 width precision next args

let rec custom : type a x y b c d e f.
    (a, x, y) custom_arity -> x -> (a, b, c, d, e, f) fmt -> y Args.t -> (b, c, e, f) converted =
 fun arity partial next args ->
  match arity with
  | Custom_zero -> Converted (partial, next, args)
  | Custom_succ fewer -> custom fewer (partial (Args.first args)) next (Args.rest args)

let quote_string text = "\"" ^ String.escaped text ^ "\""
let quote_char c = "'" ^ Char.escaped c ^ "'"

let convert : type a b c d e f. (a, b, c, d, e, f) fmt -> a Args.t -> (b, c, e, f) converted =
 fun format args ->
  match format with
  | String_literal (text, next) -> Converted (text, next, args)
  | Char_literal (c, next) -> Converted (String.make 1 c, next, args)
  | String (width, next) -> plain (fun text -> text) width next args
  | Caml_string (width, next) -> plain quote_string width next args
  | Bool (width, next) -> plain string_of_bool width next args
  | Char next -> plain (String.make 1) No_padding next args
  | Scan_next_char next -> plain (String.make 1) No_padding next args
  | Caml_char next -> plain quote_char No_padding next args
  | Int ((Int_d | Int_i), width, No_precision, next) -> plain string_of_int width next args
  | Int (style, width, digits, next) -> integer Int64.of_int 63 style width digits next args
  | Int32 (style, width, digits, next) -> integer Int64.of_int32 32 style width digits next args
  | Int64 (style, width, digits, next) -> integer (fun n -> n) 64 style width digits next args
  | Nativeint (style, width, digits, next) ->
      integer Int64.of_nativeint 64 style width digits next args
  | Scan_get_counter (_, next) -> integer Int64.of_int 63 Int_u No_padding No_precision next args
  | Float (style, width, digits, next) ->
      let to_text precision x = Stdlib__Float_text.convert style ~precision x in
      number to_text (Stdlib__Float_text.default_precision style) width digits next args
  | Format_arg (_, inner, next) ->
      Converted (Stdlib__Format_type.(to_string (of_fmtty inner)), next, Args.rest args)
  | Custom (arity, make, next) -> custom arity (make ()) next args
  | Scan_char_set _ -> invalid_arg "Printf: bad conversion %["
  | Ignored_param _ -> invalid_arg "Printf: bad conversion %_"
  | Reader _ -> invalid_arg "Printf: bad conversion %r"
  | Alpha _ | Theta _ | Flush _ | Format_subst _ | Formatting_lit _ | Formatting_gen _
  | End_of_format ->
      assert false

let hint_source = function
  | Break (source, _, _) | Magic_size (source, _) -> source
  | Scan_indic c -> "@" ^ String.make 1 c
  | Close_box -> "@]"
  | Close_tag -> "@}"
  | FFlush -> "@?"
  | Flush_newline -> "@."
  | Force_newline -> "@\n"
  | Escaped_at -> "@@"
  | Escaped_percent -> "@%"
