module Range = Stdlib__Range
module Byte_range = Stdlib__Byte_range

(* The bytes and their capacity are replaced together, so that a position checked against one
   is in bounds for the other even under a race. [bytes] has [slack] more bytes than [capacity],
   which lets a short string be written as whole words. *)
type storage = { bytes : bytes; capacity : int }
type t = { mutable storage : storage; mutable length : int; initial : storage }

external string_word : string -> int -> int64 = "%caml_string_get64u"
external set16 : bytes -> int -> int -> unit = "%caml_bytes_set16u"
external set32 : bytes -> int -> int32 -> unit = "%caml_bytes_set32u"
external set64 : bytes -> int -> int64 -> unit = "%caml_bytes_set64u"
external max_wosize : unit -> int = "%max_wosize"

let slack = 8
let max_string_length () = (8 * max_wosize ()) - 1
let max_capacity () = max_string_length () - slack
let allocate capacity = { bytes = Bytes.create (capacity + slack); capacity }

let create size =
  let storage = allocate (Int.max 1 (Int.min size (max_capacity ()))) in
  { storage; length = 0; initial = storage }

let length b = b.length
let clear b = b.length <- 0

let reset b =
  b.length <- 0;
  b.storage <- b.initial

let truncate b length =
  Range.check "Buffer.truncate" ~length:b.length 0 length;
  b.length <- length

(* Reading *)

let contents b = Bytes.sub_string b.storage.bytes 0 b.length
let to_bytes b = Bytes.sub b.storage.bytes 0 b.length
let output_buffer channel b = output channel b.storage.bytes 0 b.length

let sub b pos len =
  Range.check "Buffer.sub" ~length:b.length pos len;
  Bytes.sub_string b.storage.bytes pos len

let blit b src_pos dst dst_pos len =
  Range.check "Buffer.blit" ~length:b.length src_pos len;
  Range.check "Buffer.blit" ~length:(Bytes.length dst) dst_pos len;
  Bytes.blit b.storage.bytes src_pos dst dst_pos len

let nth b i =
  Range.check "Buffer.nth" ~length:b.length i 1;
  Bytes.get b.storage.bytes i

let rec seq_from item b i () =
  if i < b.length then Seq.Cons (item i (nth b i), seq_from item b (i + 1)) else Seq.Nil

let to_seq b = seq_from (fun _ c -> c) b 0
let to_seqi b = seq_from (fun i c -> (i, c)) b 0

(* Making room *)

let[@inline never] grow b ~keep needed =
  if needed > max_capacity () then failwith "Buffer.add: cannot grow buffer";
  let old = b.storage in
  let storage = allocate (Int.min (Int.max needed (2 * old.capacity)) (max_capacity ())) in
  Bytes.blit old.bytes 0 storage.bytes 0 keep;
  b.storage <- storage;
  storage.bytes

(* Bytes that hold the contents up to [pos], with room for [size] more and for the slack. *)
let[@inline] room b pos size =
  let storage = b.storage in
  if pos + size <= storage.capacity then storage.bytes else grow b ~keep:pos (pos + size)

let[@inline] append b size write value =
  let pos = b.length in
  write (room b pos size) pos value;
  b.length <- pos + size

(* Appending text *)

let[@inline] add_char b c = append b 1 Bytes.unsafe_set c

let add_range b src src_pos len =
  append b len (fun bytes pos src -> Byte_range.copy src src_pos bytes pos len) src

(* A string is padded to whole words, so a short one is copied as one or two of them. *)
let[@inline] write_string bytes pos s =
  let len = String.length s in
  if len < 16 then begin
    set64 bytes pos (string_word s 0);
    if len > 8 then set64 bytes (pos + 8) (string_word s 8)
  end
  else String.unsafe_blit s 0 bytes pos len

let add_string b s = append b (String.length s) write_string s
let add_bytes b src = add_string b (Bytes.unsafe_to_string src)

let add_substring b s pos len =
  Range.check "Buffer.add_substring" ~length:(String.length s) pos len;
  add_range b (Bytes.unsafe_of_string s) pos len

let add_subbytes b src pos len =
  Range.check "Buffer.add_subbytes" ~length:(Bytes.length src) pos len;
  add_range b src pos len

let add_buffer b other = add_subbytes b other.storage.bytes 0 other.length
let add_seq b chars = Seq.iter (fun c -> add_char b c) chars

let of_seq chars =
  let b = create 32 in
  add_seq b chars;
  b

let[@inline] add_encoded encode b u =
  let pos = b.length in
  b.length <- pos + encode (room b pos 4) pos u

let add_utf_8_uchar b u = add_encoded Bytes.set_utf_8_uchar b u
let add_utf_16le_uchar b u = add_encoded Bytes.set_utf_16le_uchar b u
let add_utf_16be_uchar b u = add_encoded Bytes.set_utf_16be_uchar b u

let add_channel b channel count =
  if count < 0 || count > max_string_length () then invalid_arg "Buffer.add_channel";
  let remaining = ref count in
  while !remaining > 0 do
    let pos = b.length in
    let received = input channel (room b pos !remaining) pos !remaining in
    if received = 0 then raise End_of_file;
    b.length <- pos + received;
    remaining := !remaining - received
  done

(* Appending integers *)

module Order = Stdlib__Byte_integers

let[@inline] add_int8 b n = add_char b (Char.unsafe_chr n)
let[@inline] add_int16_ne b n = append b 2 set16 n
let[@inline] add_int32_ne b n = append b 4 set32 n
let[@inline] add_int64_ne b n = append b 8 set64 n
let[@inline] add_int16_be b n = add_int16_ne b (Order.be16 n)
let[@inline] add_int16_le b n = add_int16_ne b (Order.le16 n)
let[@inline] add_int32_be b n = add_int32_ne b (Order.be32 n)
let[@inline] add_int32_le b n = add_int32_ne b (Order.le32 n)
let[@inline] add_int64_be b n = add_int64_ne b (Order.be64 n)
let[@inline] add_int64_le b n = add_int64_ne b (Order.le64 n)
let add_uint8 = add_int8
let add_uint16_ne = add_int16_ne
let add_uint16_be = add_int16_be
let add_uint16_le = add_int16_le

(* Substitution *)

(* The name that starts at [start], just after a dollar sign, and the position that follows it. *)
let variable_at pattern start =
  let stop = String.length pattern in
  let rec bracketed opening closing depth i =
    if i = stop then None
    else if pattern.[i] = opening then bracketed opening closing (depth + 1) (i + 1)
    else if pattern.[i] <> closing then bracketed opening closing depth (i + 1)
    else if depth > 1 then bracketed opening closing (depth - 1) (i + 1)
    else Some (String.sub pattern (start + 1) (i - start - 1), i + 1)
  in
  let rec bare i =
    if i < stop && (Char.Ascii.is_alphanum pattern.[i] || pattern.[i] = '_') then bare (i + 1)
    else if i = start then None
    else Some (String.sub pattern start (i - start), i)
  in
  if start = stop then None
  else
    match pattern.[start] with
    | '(' -> bracketed '(' ')' 0 start
    | '{' -> bracketed '{' '}' 0 start
    | _ -> bare start

let add_substitute b lookup pattern =
  let stop = String.length pattern in
  let rec expand i =
    if i < stop then
      match pattern.[i] with
      | '\\' when i + 1 < stop && pattern.[i + 1] = '$' -> literal (i + 1)
      | '$' -> (
        match variable_at pattern (i + 1) with
        | Some (name, next) ->
          add_string b (lookup name);
          expand next
        | None -> literal i)
      | _ -> literal i
  and literal i =
    add_char b pattern.[i];
    expand (i + 1)
  in
  expand 0
