let insert text ~at count filler =
  let size = String.length text in
  let wider = Bytes.make (size + count) filler in
  if at > 0 then Bytes.unsafe_blit_string text 0 wider 0 at;
  Bytes.unsafe_blit_string text at wider (at + count) (size - at);
  Bytes.unsafe_to_string wider

let prefix_length text =
  let size = String.length text in
  if size = 0 then 0
  else
    match text.[0] with
    | '-' | '+' | ' ' -> 1
    | '0' when size > 1 && (text.[1] = 'x' || text.[1] = 'X') -> 2
    | _ -> 0

let pad (side : CamlinternalFormatBasics.padty) width text =
  let missing = abs width - String.length text in
  if missing <= 0 then text
  else
    match side with
    | Right when width > 0 -> insert text ~at:0 missing ' '
    | Zeros when width > 0 -> insert text ~at:(prefix_length text) missing '0'
    | Left | Right | Zeros -> insert text ~at:(String.length text) missing ' '
