type t = bytes

external get : t -> int -> int64 = "%caml_bytes_get64u"
external set : t -> int -> int64 -> unit = "%caml_bytes_set64u"
external md5 : string -> int -> int -> string = "caml_md5_string"

let size = 32

(* The offsets of the four words. *)
let increment = 0
let linear = 8
let low = 16
let high = 24

(* The increment must be odd, and xoroshiro never leaves zero. *)
let normalise state =
  set state increment (Int64.logor (get state increment) 1L);
  if get state low = 0L then set state low 1L;
  if get state high = 0L then set state high 2L;
  state

let of_seed seed =
  let words = Bytes.create (8 * Array.length seed) in
  Array.iteri (fun i n -> set words (8 * i) (Int64.of_int n)) seed;
  let half suffix = md5 (Bytes.to_string words ^ suffix) 0 (Bytes.length words + 1) in
  normalise (Bytes.of_string (half "\001" ^ half "\002"))

let[@inline] rotate x n = Int64.logor (Int64.shift_left x n) (Int64.shift_right_logical x (64 - n))
let[@inline] fold_halves x = Int64.logxor x (Int64.shift_right_logical x 32)
let[@inline] stir x = Int64.mul (fold_halves x) 0xdaba0b6eb09322e3L

let[@inline] next state =
  let s = get state linear and x = get state low in
  let y = Int64.logxor x (get state high) in
  set state linear (Int64.add (Int64.mul s 0xd1342543de82ef95L) (get state increment));
  set state low (Int64.logxor (Int64.logxor (rotate x 24) y) (Int64.shift_left y 16));
  set state high (rotate y 37);
  fold_halves (stir (stir (Int64.add s x)))

let split parent =
  let child = Bytes.create size in
  for word = 0 to 3 do
    set child (8 * word) (next parent)
  done;
  normalise child
