module Lxm = Stdlib__Lxm

external entropy : unit -> int array = "caml_sys_random_seed"

module State = struct
  type t = Lxm.t

  let make = Lxm.of_seed
  let make_self_init () = make (entropy ())
  let copy = Lxm.copy
  let split = Lxm.split
  let[@inline] bits64 state = Lxm.next state
  let[@inline] bits63 state = Int64.to_int (bits64 state)
  let bits32 state = Int64.to_int32 (bits64 state)
  let nativebits state = Int64.to_nativeint (bits64 state)
  let bool state = bits64 state < 0L

  (* Small bounds use only 30 or 31 bits, so that they give the same numbers on every platform. *)
  let mask30 = 0x3fff_ffff
  let mask31 = 0x7fff_ffff
  let bits state = bits63 state land mask30

  (* A draw is rejected if it falls in the last, incomplete run of [bound] numbers. *)
  let rec below state bound mask =
    let draw = bits63 state land mask in
    let result = draw mod bound in
    if draw - result <= mask - (bound - 1) then result else below state bound mask

  let int state bound =
    if bound <= 0 || bound > mask30 then invalid_arg "Random.int";
    below state bound mask30

  let full_int state bound =
    if bound <= 0 then invalid_arg "Random.full_int";
    let mask = if bound <= mask30 then mask30 else if bound <= mask31 then mask31 else max_int in
    below state bound mask

  let int_in_range state ~min ~max =
    if min > max then invalid_arg "Random.int_in_range";
    let fits mask = min >= lnot mask && max <= mask in
    let width = if fits mask30 then 31 else if fits mask31 then 32 else 63 in
    let mask = (1 lsl (width - 1)) - 1 and span = max - min + 1 in
    let rec any_that_fits () =
      let draw = (bits63 state lsl (63 - width)) asr (63 - width) in
      if min <= draw && draw <= max then draw else any_that_fits ()
    in
    if 0 < span && span <= mask then min + below state span mask else any_that_fits ()

  (* The same two methods for boxed integers, held sign-extended from [width] bits. *)

  let rec below64 state width bound =
    let unused = 64 - width in
    let draw = Int64.shift_right_logical (Int64.shift_left (bits64 state) unused) (unused + 1) in
    let result = Int64.rem draw bound and largest = Int64.shift_right Int64.max_int unused in
    if Int64.sub draw result <= Int64.sub largest (Int64.pred bound) then result
    else below64 state width bound

  let within64 state width min max =
    let wrap n = Int64.shift_right (Int64.shift_left n (64 - width)) (64 - width) in
    let span = wrap (Int64.succ (Int64.sub max min)) in
    let rec any_that_fits () =
      let draw = wrap (bits64 state) in
      if min <= draw && draw <= max then draw else any_that_fits ()
    in
    if span > 0L then Int64.add min (below64 state width span) else any_that_fits ()

  let int32 state bound =
    if bound <= 0l then invalid_arg "Random.int32";
    Int64.to_int32 (below64 state 32 (Int64.of_int32 bound))

  let int32_in_range state ~min ~max =
    if (min : int32) > max then invalid_arg "Random.int32_in_range";
    Int64.to_int32 (within64 state 32 (Int64.of_int32 min) (Int64.of_int32 max))

  let int64 state bound =
    if bound <= 0L then invalid_arg "Random.int64";
    below64 state 64 bound

  let int64_in_range state ~min ~max =
    if (min : int64) > max then invalid_arg "Random.int64_in_range";
    within64 state 64 min max

  let nativeint state bound = Int64.to_nativeint (int64 state (Int64.of_nativeint bound))

  let nativeint_in_range state ~min ~max =
    let min = Int64.of_nativeint min and max = Int64.of_nativeint max in
    Int64.to_nativeint (int64_in_range state ~min ~max)

  let rec nonzero_bits53 state =
    let draw = Int64.to_int (Int64.shift_right_logical (bits64 state) 11) in
    if draw = 0 then nonzero_bits53 state else draw

  let[@inline] float state bound = float_of_int (nonzero_bits53 state) /. 9007199254740992. *. bound
  let magic = "lxm1:"
  let to_binary_string state = magic ^ Lxm.to_string state

  let of_binary_string saved =
    let start = String.length magic in
    if String.length saved = start + Lxm.size && String.starts_with ~prefix:magic saved then
      Lxm.of_string (String.sub saved start Lxm.size)
    else
      failwith
        ("Random.State.of_binary_string: expected a format compatible with OCaml "
       ^ Sys.ocaml_version)
end

let generator =
  Domain.DLS.new_key ~split_from_parent:State.split (fun () -> State.make [| 314159265 |])

let[@inline] current () = Domain.DLS.get generator
let get_state () = State.copy (current ())
let set_state state = Domain.DLS.set generator (State.copy state)
let full_init seed = Domain.DLS.set generator (State.make seed)
let init seed = full_init [| seed |]
let self_init () = full_init (entropy ())
let split () = State.split (current ())
let bits () = State.bits (current ())
let bits32 () = State.bits32 (current ())
let bits64 () = State.bits64 (current ())
let nativebits () = State.nativebits (current ())
let bool () = State.bool (current ())
let[@inline] float limit = State.float (current ()) limit
let int limit = State.int (current ()) limit
let full_int limit = State.full_int (current ()) limit
let int32 limit = State.int32 (current ()) limit
let int64 limit = State.int64 (current ()) limit
let nativeint limit = State.nativeint (current ()) limit
let int_in_range ~min ~max = State.int_in_range (current ()) ~min ~max
let int32_in_range ~min ~max = State.int32_in_range (current ()) ~min ~max
let int64_in_range ~min ~max = State.int64_in_range (current ()) ~min ~max
let nativeint_in_range ~min ~max = State.nativeint_in_range (current ()) ~min ~max

(* A program that uses this module reports an uncaught exception through Printexc. *)
let () = ignore Printexc.to_string
