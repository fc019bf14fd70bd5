type t = char

external code : char -> int = "%identity"
external unsafe_chr : int -> char = "%identity"
external create_bytes : int -> bytes = "caml_create_bytes"
external set_byte : bytes -> int -> char -> unit = "%bytes_unsafe_set"
external bytes_to_string : bytes -> string = "%bytes_to_string"

let chr n = if n land 0xFF = n then unsafe_chr n else invalid_arg "Char.chr"
let compare a b = code a - code b
let equal (a : t) b = a = b
let seeded_hash seed (x : t) = Stdlib__Generic_hash.seeded seed x
let hash (x : t) = Stdlib__Generic_hash.unseeded x

let to_string c =
  let text = create_bytes 1 in
  set_byte text 0 c;
  bytes_to_string text

let escaped = function
  | '\n' -> "\\n"
  | '\r' -> "\\r"
  | '\t' -> "\\t"
  | '\b' -> "\\b"
  | '\\' -> "\\\\"
  | '\'' -> "\\'"
  | ' ' .. '~' as c -> to_string c
  | c ->
    let prefix = if code c < 10 then "\\00" else if code c < 100 then "\\0" else "\\" in
    prefix ^ string_of_int (code c)

module Ascii = struct
  let min = '\000'
  let max = '\127'
  let is_valid c = c <= max
  let is_upper = function 'A' .. 'Z' -> true | _ -> false
  let is_lower = function 'a' .. 'z' -> true | _ -> false
  let is_digit = function '0' .. '9' -> true | _ -> false
  let is_letter c = is_lower c || is_upper c
  let is_alphanum c = is_letter c || is_digit c
  let is_white = function ' ' | '\t' .. '\r' -> true | _ -> false
  let is_blank c = c = ' ' || c = '\t'
  let is_graphic c = c > ' ' && c < max
  let is_print c = c >= ' ' && c < max
  let is_control c = c < ' ' || c = max
  let case_bit = 0x20
  let uppercase c = if is_lower c then unsafe_chr (code c - case_bit) else c
  let lowercase c = if is_upper c then unsafe_chr (code c + case_bit) else c

  let digit_to_int c =
    if is_digit c then code c - code '0' else invalid_arg (escaped c ^ ": not a decimal digit")

  let digit_of_int n = unsafe_chr (code '0' + abs (n mod 10))
  let is_hex_digit c = match lowercase c with 'a' .. 'f' -> true | c -> is_digit c

  let hex_digit_to_int c =
    if is_digit c then digit_to_int c
    else if is_hex_digit c then 10 + code (lowercase c) - code 'a'
    else invalid_arg (escaped c ^ ": not a hexadecimal digit")

  let lower_hex_digit_of_int n =
    let digit = abs (n mod 16) in
    if digit < 10 then digit_of_int digit else unsafe_chr (code 'a' + digit - 10)

  let upper_hex_digit_of_int n = uppercase (lower_hex_digit_of_int n)
end

let lowercase_ascii = Ascii.lowercase
let uppercase_ascii = Ascii.uppercase
