open CamlinternalFormatBasics

type t = argument list
and argument = Simple of simple | Format_value of t | Substitution of t

and simple =
  | Char
  | String
  | Int
  | Int32
  | Nativeint
  | Int64
  | Float
  | Bool
  | Printer
  | Action
  | Any
  | Reader
  | Ignored_reader

let rec of_fmtty : type a b c d e f g h i j k l.
    (a, b, c, d, e, f, g, h, i, j, k, l) fmtty_rel -> t = function
  | End_of_fmtty -> []
  | Char_ty next -> Simple Char :: of_fmtty next
  | String_ty next -> Simple String :: of_fmtty next
  | Int_ty next -> Simple Int :: of_fmtty next
  | Int32_ty next -> Simple Int32 :: of_fmtty next
  | Nativeint_ty next -> Simple Nativeint :: of_fmtty next
  | Int64_ty next -> Simple Int64 :: of_fmtty next
  | Float_ty next -> Simple Float :: of_fmtty next
  | Bool_ty next -> Simple Bool :: of_fmtty next
  | Alpha_ty next -> Simple Printer :: of_fmtty next
  | Theta_ty next -> Simple Action :: of_fmtty next
  | Any_ty next -> Simple Any :: of_fmtty next
  | Reader_ty next -> Simple Reader :: of_fmtty next
  | Ignored_reader_ty next -> Simple Ignored_reader :: of_fmtty next
  | Format_arg_ty (inner, next) -> Format_value (of_fmtty inner) :: of_fmtty next
  | Format_subst_ty (inner, _, next) -> Substitution (of_fmtty inner) :: of_fmtty next

external cast : 'a -> 'b = "%identity"

let rec to_fmtty : type a b c d e f g h i j k l.
    t -> (a, b, c, d, e, f, g, h, i, j, k, l) fmtty_rel = function
  | [] -> cast End_of_fmtty
  | Format_value inner :: next -> cast (Format_arg_ty (to_fmtty inner, to_fmtty next))
  | Substitution inner :: next ->
      cast (Format_subst_ty (to_fmtty inner, to_fmtty inner, to_fmtty next))
  | Simple simple :: next -> (
      let next = to_fmtty next in
      match simple with
      | Char -> cast (Char_ty next)
      | String -> cast (String_ty next)
      | Int -> cast (Int_ty next)
      | Int32 -> cast (Int32_ty next)
      | Nativeint -> cast (Nativeint_ty next)
      | Int64 -> cast (Int64_ty next)
      | Float -> cast (Float_ty next)
      | Bool -> cast (Bool_ty next)
      | Printer -> cast (Alpha_ty next)
      | Action -> cast (Theta_ty next)
      | Any -> cast (Any_ty next)
      | Reader -> cast (Reader_ty next)
      | Ignored_reader -> cast (Ignored_reader_ty next))

let padded : type x y. (x, y) padding -> t -> t =
 fun width rest -> match width with Arg_padding _ -> Simple Int :: rest | _ -> rest

let number : type w x y z. simple -> (w, x) padding -> (y, z) precision -> t -> t =
 fun kind width precision rest ->
  let rest = Simple kind :: rest in
  padded width (match precision with Arg_precision -> Simple Int :: rest | _ -> rest)

let rec custom : type a x y. (a, x, y) custom_arity -> t -> t =
 fun arity rest ->
  match arity with Custom_zero -> rest | Custom_succ fewer -> Simple Any :: custom fewer rest

let rec of_fmt : type a b c d e f. (a, b, c, d, e, f) fmt -> t = function
  | End_of_format -> []
  | Char next -> Simple Char :: of_fmt next
  | Caml_char next -> Simple Char :: of_fmt next
  | Scan_next_char next -> Simple Char :: of_fmt next
  | String (width, next) -> padded width (Simple String :: of_fmt next)
  | Caml_string (width, next) -> padded width (Simple String :: of_fmt next)
  | Scan_char_set (_, _, next) -> Simple String :: of_fmt next
  | Bool (width, next) -> padded width (Simple Bool :: of_fmt next)
  | Int (_, width, digits, next) -> number Int width digits (of_fmt next)
  | Int32 (_, width, digits, next) -> number Int32 width digits (of_fmt next)
  | Nativeint (_, width, digits, next) -> number Nativeint width digits (of_fmt next)
  | Int64 (_, width, digits, next) -> number Int64 width digits (of_fmt next)
  | Float (_, width, digits, next) -> number Float width digits (of_fmt next)
  | Scan_get_counter (_, next) -> Simple Int :: of_fmt next
  | Alpha next -> Simple Printer :: of_fmt next
  | Theta next -> Simple Action :: of_fmt next
  | Reader next -> Simple Reader :: of_fmt next
  | Custom (arity, _, next) -> custom arity (of_fmt next)
  | Format_arg (_, inner, next) -> Format_value (of_fmtty inner) :: of_fmt next
  | Format_subst (_, inner, next) -> Substitution (of_fmtty inner) :: of_fmt next
  | Formatting_gen ((Open_box (Format (inner, _)) | Open_tag (Format (inner, _))), next) ->
      of_fmt inner @ of_fmt next
  | Ignored_param (Ignored_reader, next) -> Simple Ignored_reader :: of_fmt next
  | Ignored_param (Ignored_format_subst (_, inner), next) -> of_fmtty inner @ of_fmt next
  | Ignored_param (_, next) -> of_fmt next
  | Flush next -> of_fmt next
  | String_literal (_, next) -> of_fmt next
  | Char_literal (_, next) -> of_fmt next
  | Formatting_lit (_, next) -> of_fmt next

let simple_source : simple -> string = function
  | Char -> "%c"
  | String -> "%s"
  | Int -> "%i"
  | Int32 -> "%li"
  | Nativeint -> "%ni"
  | Int64 -> "%Li"
  | Float -> "%f"
  | Bool -> "%B"
  | Printer -> "%a"
  | Action -> "%t"
  | Any -> "%?"
  | Reader -> "%r"
  | Ignored_reader -> "%_r"

let rec to_string arguments = String.concat "" (List.map argument_source arguments)

and argument_source = function
  | Simple simple -> simple_source simple
  | Format_value inner -> "%{" ^ to_string inner ^ "%}"
  | Substitution inner -> "%(" ^ to_string inner ^ "%)"
