(* A bigarray, because that is what a marshalled state holds. *)
type t = (int64, Bigarray.int64_elt, Bigarray.c_layout) Bigarray.Array1.t

external allocate :
  (int64, Bigarray.int64_elt) Bigarray.kind -> Bigarray.c_layout Bigarray.layout -> int array -> t
  = "caml_ba_create"

external get : t -> int -> int64 = "%caml_ba_unsafe_ref_1"
external set : t -> int -> int64 -> unit = "%caml_ba_unsafe_set_1"
external md5 : string -> int -> int -> string = "caml_md5_string"

let size = 32

(* The congruential generator's increment and state, then xoroshiro's two words. *)
let increment = 0
let linear = 1
let low = 2
let high = 3

(* The increment must be odd, and xoroshiro never leaves zero. *)
let init word =
  let state = allocate Int64 C_layout [| 4 |] in
  for i = increment to high do
    set state i (word i)
  done;
  set state increment (Int64.logor (get state increment) 1L);
  if get state low = 0L then set state low 1L;
  if get state high = 0L then set state high 2L;
  state

let pack count word =
  let data = Bytes.create (8 * count) in
  for i = 0 to count - 1 do
    Bytes.set_int64_le data (8 * i) (word i)
  done;
  Bytes.unsafe_to_string data

let to_string state = pack 4 (fun i -> get state i)
let of_string saved = init (fun i -> String.get_int64_le saved (8 * i))
let copy state = init (fun i -> get state i)

let of_seed seed =
  let words = pack (Array.length seed) (fun i -> Int64.of_int seed.(i)) in
  let half suffix = md5 (words ^ suffix) 0 (String.length words + 1) in
  of_string (half "\001" ^ half "\002")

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

let split parent = init (fun _ -> next parent)
