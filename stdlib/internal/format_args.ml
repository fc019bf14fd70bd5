open CamlinternalFormatBasics

type _ t = [] : _ t | ( :: ) : 'x * 'a t -> ('x -> 'a) t

(* [collect] supplies as many arguments as the format consumes. *)
let[@inline] first : type x a. (x -> a) t -> x = function x :: _ -> x | [] -> assert false
let[@inline] rest : type x a. (x -> a) t -> a t = function _ :: more -> more | [] -> assert false

external cast : 'a -> 'b = "%identity"

let substitute _relation (Format (format, _)) = cast format

let[@inline] width_arity : type a b. (a, b) padding -> int = function
  | Arg_padding _ -> 1
  | No_padding | Lit_padding _ -> 0

let[@inline] precision_arity : type a b. (a, b) precision -> int = function
  | Arg_precision -> 1
  | No_precision | Lit_precision _ -> 0

let[@inline] number_arity width precision = 1 + width_arity width + precision_arity precision

let rec custom_arity : type a b c. (a, b, c) custom_arity -> int = function
  | Custom_zero -> 0
  | Custom_succ fewer -> 1 + custom_arity fewer

let rec type_arity : type a b c d e f g h i j k l.
    (a, b, c, d, e, f, g, h, i, j, k, l) fmtty_rel -> int = function
  | End_of_fmtty -> 0
  | Ignored_reader_ty next -> type_arity next
  | Alpha_ty next -> 2 + type_arity next
  | Format_subst_ty (inner, _, next) -> 1 + type_arity inner + type_arity next
  | Format_arg_ty (_, next) -> 1 + type_arity next
  | Char_ty next -> 1 + type_arity next
  | String_ty next -> 1 + type_arity next
  | Int_ty next -> 1 + type_arity next
  | Int32_ty next -> 1 + type_arity next
  | Nativeint_ty next -> 1 + type_arity next
  | Int64_ty next -> 1 + type_arity next
  | Float_ty next -> 1 + type_arity next
  | Bool_ty next -> 1 + type_arity next
  | Theta_ty next -> 1 + type_arity next
  | Any_ty next -> 1 + type_arity next
  | Reader_ty next -> 1 + type_arity next

(* Adds to [n] the number of arguments that the format takes. *)
let rec arity : type a b c d e f. (a, b, c, d, e, f) fmt -> int -> int =
 fun format n ->
  match format with
  | End_of_format -> n
  | String_literal (_, next) -> arity next n
  | Char_literal (_, next) -> arity next n
  | Formatting_lit (_, next) -> arity next n
  | Flush next -> arity next n
  | Char next -> arity next (n + 1)
  | Caml_char next -> arity next (n + 1)
  | Theta next -> arity next (n + 1)
  | Alpha next -> arity next (n + 2)
  | String (width, next) -> arity next (n + 1 + width_arity width)
  | Caml_string (width, next) -> arity next (n + 1 + width_arity width)
  | Bool (width, next) -> arity next (n + 1 + width_arity width)
  | Int (_, width, precision, next) -> arity next (n + number_arity width precision)
  | Int32 (_, width, precision, next) -> arity next (n + number_arity width precision)
  | Nativeint (_, width, precision, next) -> arity next (n + number_arity width precision)
  | Int64 (_, width, precision, next) -> arity next (n + number_arity width precision)
  | Float (_, width, precision, next) -> arity next (n + number_arity width precision)
  | Formatting_gen (Open_box (Format (String_literal (_, End_of_format), _)), next) -> arity next n
  | Formatting_gen ((Open_box (Format (inner, _)) | Open_tag (Format (inner, _))), next) ->
      arity next (arity inner n)
  | Format_arg (_, _, next) -> arity next (n + 1)
  | Format_subst (_, inner, next) -> arity next (n + 1 + type_arity inner)
  | Custom (count, _, next) -> arity next (n + custom_arity count)
  | Reader next -> arity next (n + 1)
  | Scan_char_set (_, _, next) -> arity next (n + 1)
  | Scan_get_counter (_, next) -> arity next (n + 1)
  | Scan_next_char next -> arity next (n + 1)
  | Ignored_param (Ignored_format_subst (_, inner), next) -> arity next (n + type_arity inner)
  | Ignored_param (_, next) -> arity next n

(* A function of [count] arguments, of any types, that hands the list of them to [finish]. *)
let rec curry : type a f. int -> (a t -> f) -> a =
 fun count finish ->
  match count with
  | 0 -> cast (finish [])
  | 1 -> cast (fun a -> finish (cast [ a ]))
  | 2 -> cast (fun a b -> finish (cast [ a; b ]))
  | 3 -> cast (fun a b c -> finish (cast [ a; b; c ]))
  | 4 -> cast (fun a b c d -> finish (cast [ a; b; c; d ]))
  | 5 -> cast (fun a b c d e -> finish (cast [ a; b; c; d; e ]))
  | _ ->
      cast (fun a b c d e ->
          curry (count - 5) (fun more -> finish (cast (a :: b :: c :: d :: e :: more))))

let[@inline never] collect format finish = curry (arity format 0) finish
