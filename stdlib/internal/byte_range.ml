external get8 : bytes -> int -> char = "%bytes_unsafe_get"
external set8 : bytes -> int -> char -> unit = "%bytes_unsafe_set"
external get32 : bytes -> int -> int32 = "%caml_bytes_get32u"
external set32 : bytes -> int -> int32 -> unit = "%caml_bytes_set32u"
external get64 : bytes -> int -> int64 = "%caml_bytes_get64u"
external set64 : bytes -> int -> int64 -> unit = "%caml_bytes_set64u"
external copy_long : bytes -> int -> bytes -> int -> int -> unit = "caml_blit_bytes" [@@noalloc]

(* A short run is covered by a move at each of its ends, with every load before any store. *)
let copy src src_pos dst dst_pos len =
  if len > 16 then copy_long src src_pos dst dst_pos len
  else if len >= 8 then begin
    let front = get64 src src_pos and back = get64 src (src_pos + len - 8) in
    set64 dst dst_pos front;
    set64 dst (dst_pos + len - 8) back
  end
  else if len >= 4 then begin
    let front = get32 src src_pos and back = get32 src (src_pos + len - 4) in
    set32 dst dst_pos front;
    set32 dst (dst_pos + len - 4) back
  end
  else if len > 0 then begin
    let half = len lsr 1 in
    let front = get8 src src_pos
    and middle = get8 src (src_pos + half)
    and back = get8 src (src_pos + len - 1) in
    set8 dst dst_pos front;
    set8 dst (dst_pos + half) middle;
    set8 dst (dst_pos + len - 1) back
  end

let rec equal a a_pos b b_pos len =
  if len >= 8 then get64 a a_pos = get64 b b_pos && equal a (a_pos + 8) b (b_pos + 8) (len - 8)
  else len = 0 || (get8 a a_pos = get8 b b_pos && equal a (a_pos + 1) b (b_pos + 1) (len - 1))

let low_bits = 0x0101_0101_0101_0101L
let high_bits = 0x8080_8080_8080_8080L

(* Mycroft's test for a zero byte, on the word's difference from eight copies of [c]. *)
let[@inline] word_lacks c word =
  let difference = Int64.(logxor word (mul low_bits (of_int (Char.code c)))) in
  Int64.(logand (logand (sub difference low_bits) (lognot difference)) high_bits) = 0L

let find b c start stop =
  let i = ref start in
  while !i + 8 <= stop && word_lacks c (get64 b !i) do
    i := !i + 8
  done;
  while !i < stop && get8 b !i <> c do
    incr i
  done;
  !i

let find_last b c last =
  let i = ref last in
  while !i >= 7 && word_lacks c (get64 b (!i - 7)) do
    i := !i - 8
  done;
  while !i >= 0 && get8 b !i <> c do
    decr i
  done;
  !i
