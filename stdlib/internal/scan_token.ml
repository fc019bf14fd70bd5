(* Helpers take the number of characters that may still be read, and return what is left of it.
   A sign is read even when nothing is left, and the count, now negative, then sets no limit. *)

open CamlinternalFormatBasics
module Input = Stdlib__Scan_input

exception Mismatch of string

let mismatch format = Printf.ksprintf (fun message -> raise (Mismatch message)) format

let too_short what =
  mismatch "scanning of %s failed: the specified length was too short for token" what

let cut_short what =
  mismatch "scanning of %s failed: premature end of file occurred before end of token" what

let[@inline] next_is wanted source =
  let code = Input.peek source in
  code <> Input.end_of_input && wanted (Char.unsafe_chr code)

let[@inline] keep_while wanted source left =
  let left = ref left in
  while !left <> 0 && next_is wanted source do
    Input.keep source;
    decr left
  done;
  !left

(* Keeps the next character if it is one of [choices]. *)
let keep_one_of choices source left =
  let found = left <> 0 && next_is (String.contains choices) source in
  if found then Input.keep source;
  found

(* Literal text *)

let[@inline] is_space c = c = ' ' || c = '\t' || c = '\n' || c = '\r'

let expect_exactly source wanted =
  let found = Input.peek_char source in
  if found = wanted then Input.skip source else mismatch "looking for %C, found %C" wanted found

let expect source = function
  | ' ' ->
      while next_is is_space source do
        Input.skip source
      done
  | '\n' ->
      if Input.peek_char source = '\r' then Input.skip source;
      expect_exactly source '\n'
  | wanted -> expect_exactly source wanted

(* Integers *)

let[@inline] is_decimal c = '0' <= c && c <= '9'
let is_binary c = c = '0' || c = '1'
let is_octal c = '0' <= c && c <= '7'
let is_hexadecimal c = is_decimal c || ('a' <= c && c <= 'f') || ('A' <= c && c <= 'F')

let[@inline] any_digits is_digit source left =
  let left = ref (keep_while is_digit source left) in
  while !left <> 0 && Input.peek source = Char.code '_' do
    Input.skip source;
    left := keep_while is_digit source (!left - 1)
  done;
  !left

let decimals source left = any_digits is_decimal source left

let some_decimals source left =
  if left = 0 then too_short "decimal digits";
  let c = Input.peek_char source in
  if not (is_decimal c) then mismatch "character %C is not a decimal digit" c;
  decimals source left

let some_digits base is_digit source left =
  if left = 0 then too_short "digits";
  let c = Input.peek_char source in
  if not (is_digit c) then mismatch "character %C is not a valid %s digit" c base;
  any_digits is_digit source left

let sign source left =
  match Input.peek_char source with
  | '+' | '-' ->
      Input.keep source;
      left - 1
  | _ -> left

let any_base source left =
  if Input.peek_char source <> '0' then some_decimals source left
  else begin
    Input.keep source;
    let left = left - 1 in
    if keep_one_of "xX" source left then some_digits "hexadecimal" is_hexadecimal source (left - 1)
    else if keep_one_of "o" source left then some_digits "octal" is_octal source (left - 1)
    else if keep_one_of "b" source left then some_digits "binary" is_binary source (left - 1)
    else decimals source left
  end

let integer source style left =
  let prefix text = String.iter (Input.add source) text in
  ignore
    (match Stdlib__Format_source.int_letter style with
    | 'd' -> some_decimals source (sign source left)
    | 'i' -> any_base source (sign source left)
    | 'u' ->
        prefix "0u";
        some_decimals source left
    | 'o' ->
        prefix "0o";
        some_digits "octal" is_octal source left
    | _ ->
        prefix "0x";
        some_digits "hexadecimal" is_hexadecimal source left);
  Input.token source

let decimal source =
  let n = Input.plain_natural source in
  if n >= 0 then n else int_of_string (integer source Int_d max_int)

(* Floats *)

let fraction is_digit source left ~precision =
  let allowed = Int.min left precision in
  if allowed <> 0 && next_is is_digit source then
    left - allowed + any_digits is_digit source allowed
  else left

let exponent markers source left =
  if keep_one_of markers source left then ignore (some_decimals source (sign source (left - 1)))

let decimal_float source left ~precision =
  let left = decimals source (sign source left) in
  if keep_one_of "." source left then
    exponent "eE" source (fraction is_decimal source (left - 1) ~precision)
  else exponent "eE" source left

let no_hexadecimal () = mismatch "not a valid float in hexadecimal notation"
let no_dot () = mismatch "no dot or exponent part found in float token"
let need_more fail source left = if left = 0 || Input.peek source = Input.end_of_input then fail ()

let keep_caseless word source left =
  let step left c =
    if not (keep_one_of (String.make 1 c ^ String.make 1 (Char.uppercase_ascii c)) source left) then
      no_hexadecimal ();
    left - 1
  in
  String.fold_left step left word

let hexadecimals_unless followers source left =
  let ended = left = 0 || Input.peek source = Input.end_of_input in
  if ended || next_is (String.contains followers) source then left
  else some_digits "hexadecimal" is_hexadecimal source left

let after_hexadecimal_digits source left ~precision =
  let left =
    if keep_one_of "." source left then
      let allowed = Int.min (left - 1) precision in
      left - 1 - allowed + hexadecimals_unless "pP" source allowed
    else left
  in
  if keep_one_of "pP" source left then begin
    need_more no_hexadecimal source (left - 1);
    ignore (some_decimals source (sign source (left - 1)))
  end

let hexadecimal_float source left ~precision =
  need_more no_hexadecimal source left;
  let left = sign source left in
  need_more no_hexadecimal source left;
  match Input.peek_char source with
  | 'n' | 'N' -> ignore (keep_caseless "nan" source left)
  | 'i' | 'I' -> ignore (keep_caseless "infinity" source left)
  | _ ->
      let left = hexadecimals_unless ".pP" source (keep_caseless "0x" source left) in
      after_hexadecimal_digits source left ~precision

let literal_float source left ~precision =
  need_more no_dot source left;
  let left = sign source left in
  need_more no_dot source left;
  if not (next_is is_decimal source) then no_dot ();
  let zero = Input.peek_char source = '0' in
  Input.keep source;
  if zero && keep_one_of "xX" source (left - 1) then begin
    need_more no_dot source (left - 2);
    let left = some_digits "hexadecimal" is_hexadecimal source (left - 2) in
    if left = 0 || not (next_is (String.contains ".pP") source) then no_dot ();
    after_hexadecimal_digits source left ~precision
  end
  else
    let left = decimals source (left - 1) in
    if keep_one_of "." source left then
      exponent "eE" source (fraction is_decimal source (left - 1) ~precision)
    else if left > 0 && next_is (String.contains "eE") source then exponent "eE" source left
    else no_dot ()

let float source kind left ~precision =
  (match kind with
  | Float_f | Float_e | Float_E | Float_g | Float_G -> decimal_float source left ~precision
  | Float_h | Float_H -> hexadecimal_float source left ~precision
  | Float_F | Float_CF -> literal_float source left ~precision);
  float_of_string (Input.token source)

(* Text *)

let word source left =
  ignore (keep_while (fun c -> not (is_space c)) source left);
  Input.token source

let until source stop left =
  let left = keep_while (fun c -> c <> stop) source left in
  if left > 0 && Input.peek source <> Input.end_of_input then Input.skip source;
  Input.token source

let members source set ~stop left =
  let stop_code = match stop with Some c -> Char.code c | None -> Input.end_of_input in
  let wanted c = Stdlib__Char_set.mem set c && Char.code c <> stop_code in
  ignore (keep_while wanted source left);
  (match stop with
  | Some c when Input.peek source <> Input.end_of_input -> expect_exactly source c
  | _ -> ignore (Input.peek source));
  Input.token source

let bool source =
  let length =
    match Input.peek_char source with
    | 't' -> 4
    | 'f' -> 5
    | c -> mismatch "the character %C cannot start a boolean" c
  in
  let text = word source length in
  match bool_of_string_opt text with
  | Some truth -> truth
  | None -> mismatch "invalid boolean '%s'" text

let char source =
  ignore (Input.peek_char source);
  Input.keep source;
  (Input.token source).[0]

(* Literals *)

let within what source left =
  if left = 0 then too_short what;
  if Input.peek source = Input.end_of_input then cut_short what;
  Input.peek_char source

let illegal_escape c = mismatch "illegal escape character %C" c

let next_digit is_digit source =
  Input.skip source;
  let c = if Input.peek source = Input.end_of_input then '\000' else Input.peek_char source in
  if is_digit c then c else illegal_escape c

(* Reads what follows a backslash. It uses up one of [left], whatever its length. *)
let escape source left =
  let c = within "a Char" source left in
  let meaning =
    match c with
    | '\\' | '\'' | '"' -> c
    | 'n' -> '\n'
    | 't' -> '\t'
    | 'b' -> '\b'
    | 'r' -> '\r'
    | '0' .. '9' ->
        let second = next_digit is_decimal source in
        let digits = Printf.sprintf "%c%c%c" c second (next_digit is_decimal source) in
        let code = int_of_string digits in
        if code > 255 then mismatch "bad character decimal encoding \\%s" digits else Char.chr code
    | 'x' ->
        let first = next_digit is_hexadecimal source in
        Char.chr (int_of_string (Printf.sprintf "0x%c%c" first (next_digit is_hexadecimal source)))
    | _ -> illegal_escape c
  in
  Input.skip source;
  Input.add source meaning;
  left - if is_decimal c then 3 else if c = 'x' then 3 else 1

let quoted_char source =
  expect_exactly source '\'';
  if within "a Char" source max_int = '\\' then begin
    Input.skip source;
    ignore (escape source max_int)
  end
  else Input.keep source;
  ignore (within "a Char" source max_int);
  expect_exactly source '\'';
  (Input.token source).[0]

let quoted_string source left =
  let next left = within "a String" source left in
  let skip_then continue left =
    Input.skip source;
    continue (left - 1)
  in
  let rec body left =
    match next left with
    | '"' -> Input.skip source
    | '\\' -> skip_then after_backslash left
    | _ ->
        Input.keep source;
        body (left - 1)
  and after_backslash left =
    match next left with
    | '\n' -> skip_then indentation left
    | '\r' -> skip_then after_return left
    | _ -> body (escape source left)
  and after_return left =
    if next left = '\n' then skip_then indentation left
    else begin
      Input.add source '\r';
      skip_then body left
    end
  and indentation left = if next left = ' ' then skip_then indentation left else body left in
  expect_exactly source '"';
  body (left - 1);
  Input.token source
