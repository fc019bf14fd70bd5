open Stdlib__Byte_integers

external length : bytes -> int = "%bytes_length"

let[@inline] valid length code = Uchar.utf_decode length (Uchar.unsafe_of_int code)
let invalid = Uchar.utf_decode_invalid
let out_of_bounds () = invalid_arg "index out of bounds"

let rec decodes_to_end decode b pos =
  pos >= length b
  ||
  let decoded = decode b pos in
  Uchar.utf_decode_is_valid decoded
  && decodes_to_end decode b (pos + Uchar.utf_decode_length decoded)

(* UTF-8 *)

(* Reads byte number [seen] of a sequence of [size], which must lie between [low] and [high].
   An error consumes the longest prefix of a valid sequence, as Unicode recommends. *)
let rec continue_utf_8 b pos ~size ~seen code low high =
  if seen = size then valid size code
  else if pos + seen >= length b then invalid seen
  else
    let byte = get_uint8 b (pos + seen) in
    if byte < low || byte > high then invalid seen
    else continue_utf_8 b pos ~size ~seen:(seen + 1) ((code lsl 6) lor (byte land 0x3F)) 0x80 0xBF

(* The second byte's range excludes overlong forms, surrogates and codes past U+10FFFF. *)
let decode_multibyte b pos lead =
  match Uchar.utf_8_decode_length_of_byte (Char.unsafe_chr lead) with
  | 0 -> invalid 1
  | size ->
    let low = match lead with 0xE0 -> 0xA0 | 0xF0 -> 0x90 | _ -> 0x80 in
    let high = match lead with 0xED -> 0x9F | 0xF4 -> 0x8F | _ -> 0xBF in
    continue_utf_8 b pos ~size ~seen:1 (lead land (0x7F lsr size)) low high

let[@inline] get_utf_8_uchar b pos =
  let lead = get_uint8 b pos in
  if lead < 0x80 then valid 1 lead else decode_multibyte b pos lead

let is_valid_utf_8 b = decodes_to_end get_utf_8_uchar b 0

let encode_multibyte b pos u =
  let size = Uchar.utf_8_byte_length u and code = Uchar.to_int u in
  if pos > length b - size then 0
  else begin
    set_uint8 b pos ((0xFF00 lsr size) lor (code lsr (6 * (size - 1))));
    for i = 1 to size - 1 do
      set_uint8 b (pos + i) (0x80 lor ((code lsr (6 * (size - 1 - i))) land 0x3F))
    done;
    size
  end

let[@inline] set_utf_8_uchar b pos u =
  if Uchar.to_int u >= 0x80 then encode_multibyte b pos u
  else begin
    set_uint8 b pos (Uchar.to_int u);
    1
  end

(* UTF-16 *)

let high_surrogates = 0xD800
let low_surrogates = 0xDC00
let[@inline] is_among surrogates unit = unit land 0xFC00 = surrogates

let[@inline] decode_utf_16 get_unit b pos =
  let available = length b - pos in
  if pos < 0 || available <= 0 then out_of_bounds ()
  else if available = 1 then invalid 1
  else
    let first = get_unit b pos in
    if is_among low_surrogates first then invalid 2
    else if not (is_among high_surrogates first) then valid 2 first
    else if available < 4 then invalid available
    else
      let second = get_unit b (pos + 2) in
      if is_among low_surrogates second then
        valid 4 (0x10000 + ((first - high_surrogates) lsl 10) + (second - low_surrogates))
      else invalid 2

let[@inline] encode_utf_16 set_unit b pos u =
  let size = Uchar.utf_16_byte_length u and code = Uchar.to_int u in
  if pos < 0 || pos >= length b then out_of_bounds ()
  else if pos + size > length b then 0
  else begin
    if size = 2 then set_unit b pos code
    else begin
      set_unit b pos (high_surrogates + ((code - 0x10000) lsr 10));
      set_unit b (pos + 2) (low_surrogates + (code land 0x3FF))
    end;
    size
  end

let get_utf_16be_uchar b pos = decode_utf_16 get_uint16_be b pos
let get_utf_16le_uchar b pos = decode_utf_16 get_uint16_le b pos
let set_utf_16be_uchar b pos u = encode_utf_16 set_uint16_be b pos u
let set_utf_16le_uchar b pos u = encode_utf_16 set_uint16_le b pos u
let is_valid_utf_16be b = decodes_to_end get_utf_16be_uchar b 0
let is_valid_utf_16le b = decodes_to_end get_utf_16le_uchar b 0
