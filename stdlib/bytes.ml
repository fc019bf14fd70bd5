module Range = Stdlib__Range
module Byte_range = Stdlib__Byte_range

type t = bytes

external length : bytes -> int = "%bytes_length"
external get : bytes -> int -> char = "%bytes_safe_get"
external set : bytes -> int -> char -> unit = "%bytes_safe_set"
external create : int -> bytes = "caml_create_bytes"
external unsafe_get : bytes -> int -> char = "%bytes_unsafe_get"
external unsafe_set : bytes -> int -> char -> unit = "%bytes_unsafe_set"
external unsafe_to_string : bytes -> string = "%bytes_to_string"
external unsafe_of_string : string -> bytes = "%bytes_of_string"
external unsafe_fill : bytes -> int -> int -> char -> unit = "caml_fill_bytes" [@@noalloc]
external unsafe_blit : bytes -> int -> bytes -> int -> int -> unit = "caml_blit_bytes" [@@noalloc]

external unsafe_blit_string : string -> int -> bytes -> int -> int -> unit = "caml_blit_string"
[@@noalloc]

include Stdlib__Byte_integers
include Stdlib__Byte_unicode

(* Creation and copying *)

let[@inline] make n c =
  let b = create n in
  if n = 1 then unsafe_set b 0 c else unsafe_fill b 0 n c;
  b

let[@inline] init n f =
  let b = create n in
  for i = 0 to n - 1 do
    unsafe_set b i (f i)
  done;
  b

let empty = unsafe_of_string ""

let unsafe_sub b pos len =
  let part = create len in
  Byte_range.copy b pos part 0 len;
  part

let copy b = unsafe_sub b 0 (length b)
let of_string s = copy (unsafe_of_string s)
let to_string b = unsafe_to_string (copy b)

let sub b pos len =
  Range.check "String.sub / Bytes.sub" ~length:(length b) pos len;
  unsafe_sub b pos len

let sub_string b pos len = unsafe_to_string (sub b pos len)

let extend b left right =
  let add x y =
    let sum = x + y in
    if (x lxor sum) land (y lxor sum) < 0 then invalid_arg "Bytes.extend" else sum
  in
  let extended = create (add (add (length b) left) right) in
  if left > -length b then begin
    let src_pos = Int.max 0 (-left) and dst_pos = Int.max 0 left in
    let len = Int.min (length b - src_pos) (length extended - dst_pos) in
    if len > 0 then Byte_range.copy b src_pos extended dst_pos len
  end;
  extended

let fill b pos len c =
  Range.check "String.fill / Bytes.fill" ~length:(length b) pos len;
  unsafe_fill b pos len c

let[@inline] checked_blit message src src_pos dst dst_pos len =
  Range.check message ~length:(length src) src_pos len;
  Range.check message ~length:(length dst) dst_pos len;
  Byte_range.copy src src_pos dst dst_pos len

let blit src src_pos dst dst_pos len = checked_blit "Bytes.blit" src src_pos dst dst_pos len

let blit_string src src_pos dst dst_pos len =
  checked_blit "String.blit / Bytes.blit_string" (unsafe_of_string src) src_pos dst dst_pos len

(* Concatenation *)

let[@inline] put part dst pos =
  let len = length part in
  Byte_range.copy part 0 dst pos len;
  pos + len

let concat separator = function
  | [] -> empty
  | first :: others ->
    let add_length total part =
      let total = total + length separator + length part in
      if total < 0 then invalid_arg "Bytes.concat" else total
    in
    let joined = create (List.fold_left add_length (length first) others) in
    let add_part pos part = put part joined (put separator joined pos) in
    ignore (List.fold_left add_part (put first joined 0) others);
    joined

let cat a b = unsafe_of_string (unsafe_to_string a ^ unsafe_to_string b)

(* Traversal *)

let[@inline] iteri f b =
  for i = 0 to length b - 1 do
    f i (unsafe_get b i)
  done

let iter f b = iteri (fun _ c -> f c) b
let map f b = init (length b) (fun i -> f (unsafe_get b i))
let mapi f b = init (length b) (fun i -> f i (unsafe_get b i))

let fold_left f init b =
  let acc = ref init in
  for i = 0 to length b - 1 do
    acc := f !acc (unsafe_get b i)
  done;
  !acc

let fold_right f b init =
  let acc = ref init in
  for i = length b - 1 downto 0 do
    acc := f (unsafe_get b i) !acc
  done;
  !acc

(* The length of the longest prefix whose bytes all satisfy [p]. *)
let[@inline] span p b =
  let stop = length b and i = ref 0 in
  while !i < stop && p (unsafe_get b !i) do
    incr i
  done;
  !i

let for_all p b = span p b = length b
let exists p b = span (fun c -> not (p c)) b < length b

(* Searching *)

let[@inline] search_forward message b start c =
  let stop = length b in
  if start < 0 || start > stop then invalid_arg message;
  let i = Byte_range.find b c start stop in
  if i < stop then i else -1

let[@inline] search_backward message b last c =
  if last < -1 || last >= length b then invalid_arg message;
  Byte_range.find_last b c last

let[@inline] or_raise i = if i < 0 then raise Not_found else i
let[@inline] or_none i = if i < 0 then None else Some i
let index_from b i c = or_raise (search_forward "String.index_from / Bytes.index_from" b i c)
let rindex_from b i c = or_raise (search_backward "String.rindex_from / Bytes.rindex_from" b i c)

let index_from_opt b i c =
  or_none (search_forward "String.index_from_opt / Bytes.index_from_opt" b i c)

let rindex_from_opt b i c =
  or_none (search_backward "String.rindex_from_opt / Bytes.rindex_from_opt" b i c)

let contains_from b i c = search_forward "String.contains_from / Bytes.contains_from" b i c >= 0

let rcontains_from b i c =
  Range.check "String.rcontains_from / Bytes.rcontains_from" ~length:(length b) i 1;
  Byte_range.find_last b c i >= 0

let index b c = index_from b 0 c
let index_opt b c = index_from_opt b 0 c
let rindex b c = rindex_from b (length b - 1) c
let rindex_opt b c = rindex_from_opt b (length b - 1) c
let contains b c = Byte_range.find b c 0 (length b) < length b

let split_on_char separator b =
  let rec pieces_before stop pieces =
    let start = Byte_range.find_last b separator (stop - 1) + 1 in
    let pieces = unsafe_sub b start (stop - start) :: pieces in
    if start = 0 then pieces else pieces_before (start - 1) pieces
  in
  pieces_before (length b) []

(* Comparison *)

let compare (a : t) b = Stdlib.compare a b
let equal (a : t) b = a = b

let starts_with ~prefix b =
  length prefix <= length b && Byte_range.equal prefix 0 b 0 (length prefix)

let ends_with ~suffix b =
  let start = length b - length suffix in
  start >= 0 && Byte_range.equal suffix 0 b start (length suffix)

(* Text *)

let[@inline] is_trimmed = function ' ' | '\t' | '\n' | '\012' | '\r' -> true | _ -> false

let trim b =
  let start = span is_trimmed b and stop = ref (length b) in
  while !stop > start && is_trimmed (unsafe_get b (!stop - 1)) do
    decr stop
  done;
  if start = !stop then empty else unsafe_sub b start (!stop - start)

let[@inline] is_plain c = Char.Ascii.is_print c && c <> '"' && c <> '\\'
let escape_sequence c = unsafe_of_string (if c = '"' then "\\\"" else Char.escaped c)

(* The writes are checked, as another domain may change [b] between the two passes. *)
let unsafe_escape b =
  let add_width total c = total + if is_plain c then 1 else length (escape_sequence c) in
  let size = fold_left add_width 0 b in
  if size = length b then b
  else begin
    let escaped = create size in
    let write pos c =
      if is_plain c then begin
        set escaped pos c;
        pos + 1
      end
      else begin
        let sequence = escape_sequence c in
        blit sequence 0 escaped pos (length sequence);
        pos + length sequence
      end
    in
    ignore (fold_left write 0 b);
    escaped
  end

let escaped b = unsafe_escape (copy b)
let uppercase_ascii b = map Char.uppercase_ascii b
let lowercase_ascii b = map Char.lowercase_ascii b

let[@inline] map_first f b =
  if length b = 0 then b
  else begin
    let mapped = copy b in
    unsafe_set mapped 0 (f (unsafe_get b 0));
    mapped
  end

let capitalize_ascii b = map_first Char.uppercase_ascii b
let uncapitalize_ascii b = map_first Char.lowercase_ascii b

(* Sequences *)

let rec seq_from b i () =
  if i < length b then Seq.Cons (unsafe_get b i, seq_from b (i + 1)) else Seq.Nil

let to_seq b = seq_from b 0
let to_seqi b = Seq.init (length b) (fun i -> (i, unsafe_get b i))

let of_seq chars =
  let rec collect b used chars =
    match chars () with
    | Seq.Nil -> unsafe_sub b 0 used
    | Seq.Cons (c, rest) ->
      let b = if used < length b then b else extend b 0 used in
      unsafe_set b used c;
      collect b (used + 1) rest
  in
  collect (create 32) 0 chars
