(* [Bytes] and [String] depend on this unit, through [Int64]. *)
external length : string -> int = "%string_length"
external get : string -> int -> char = "%string_safe_get"
external create : int -> bytes = "caml_create_bytes"
external freeze : bytes -> string = "%bytes_to_string"
external fill : bytes -> int -> int -> char -> unit = "caml_fill_bytes" [@@noalloc]
external blit : string -> int -> bytes -> int -> int -> unit = "caml_blit_string" [@@noalloc]

let insert text ~at count filler =
  let size = length text in
  let wider = create (size + count) in
  fill wider at count filler;
  if at > 0 then blit text 0 wider 0 at;
  blit text at wider (at + count) (size - at);
  freeze wider

let prefix_length text =
  let size = length text in
  if size = 0 then 0
  else
    match get text 0 with
    | '-' | '+' | ' ' -> 1
    | '0' when size > 1 && (get text 1 = 'x' || get text 1 = 'X') -> 2
    | _ -> 0

let pad (side : CamlinternalFormatBasics.padty) width text =
  let missing = abs width - length text in
  if missing <= 0 then text
  else
    match side with
    | Right when width > 0 -> insert text ~at:0 missing ' '
    | Zeros when width > 0 -> insert text ~at:(prefix_length text) missing '0'
    | Left | Right | Zeros -> insert text ~at:(length text) missing ' '
