type t = {
  name : string;
  close : unit -> unit;
  read : bytes -> int;  (* refills the window, or gives 0 *)
  window : bytes;
  mutable at : int;
  mutable limit : int;
  mutable ended : bool;
  mutable peeked : int;  (* the end of what has been looked at; a newline counts once it is seen *)
  mutable lines_counted_to : int;
  mutable lines : int;
  mutable chars_before : int;
  mutable tokens : int;
  token : Buffer.t;
}

let create ~name ?(close = ignore) ~limit window read =
  {
    name;
    close;
    read;
    window;
    at = 0;
    limit;
    ended = false;
    peeked = 0;
    lines_counted_to = 0;
    lines = 0;
    chars_before = 0;
    tokens = 0;
    token = Buffer.create 32;
  }

let of_string text =
  let window = Bytes.unsafe_of_string text in
  create ~name:"unnamed character string" ~limit:(String.length text) window (fun _ -> 0)

let of_function next =
  create ~name:"unnamed function" ~limit:0 (Bytes.create 1) (fun window ->
      match Bytes.set window 0 (next ()) with () -> 1 | exception End_of_file -> 0)

let of_channel ~name ~close_at_end channel =
  let close () = close_in channel in
  create ~name ~close ~limit:0 (Bytes.create 1024) (fun window ->
      let count = input channel window 0 (Bytes.length window) in
      if count = 0 && close_at_end then close ();
      count)

let name source = source.name
let close source = source.close ()
let end_of_input = -1

let count_lines source =
  for i = source.lines_counted_to to source.peeked - 1 do
    if Bytes.get source.window i = '\n' then source.lines <- source.lines + 1
  done;
  source.lines_counted_to <- source.peeked

let[@inline never] refill source =
  if not source.ended then begin
    count_lines source;
    let count = source.read source.window in
    source.chars_before <- source.chars_before + source.limit;
    source.at <- 0;
    source.limit <- count;
    source.peeked <- Int.min count 1;
    source.lines_counted_to <- 0;
    source.ended <- count = 0
  end;
  if source.ended then end_of_input else Bytes.get_uint8 source.window 0

let[@inline] peek source =
  let at = source.at in
  if at < source.limit then begin
    source.peeked <- at + 1;
    Char.code (Bytes.unsafe_get source.window at)
  end
  else refill source

let[@inline] peek_char source =
  let code = peek source in
  if code = end_of_input then raise End_of_file else Char.unsafe_chr code

let[@inline] skip source = source.at <- source.at + 1
let[@inline] add source c = Buffer.add_char source.token c

let[@inline] keep source =
  add source (Bytes.get source.window source.at);
  skip source

let drop_token source = Buffer.clear source.token

let token source =
  let text = Buffer.contents source.token in
  drop_token source;
  source.tokens <- source.tokens + 1;
  text

let plain_natural source =
  let rec digits at value =
    if at >= source.limit || at - source.at > 18 then -1
    else
      match Bytes.unsafe_get source.window at with
      | '0' .. '9' as c -> digits (at + 1) ((10 * value) + Char.code c - Char.code '0')
      | c when c = '_' || at = source.at -> -1
      | _ ->
          source.at <- at;
          source.peeked <- at + 1;
          source.tokens <- source.tokens + 1;
          value
  in
  digits source.at 0

let untouched source = source.chars_before + source.peeked = 0

let count source : CamlinternalFormatBasics.counter -> int = function
  | Char_counter -> source.chars_before + source.at
  | Token_counter -> source.tokens
  | Line_counter ->
      count_lines source;
      source.lines
