(* Values whose type or history says less about them than it seems to. *)

let opaque = Sys.opaque_identity

(* An array of any values, which is typed so that it is never taken for a float array. *)
module Uniform = struct
  type not_a_float = Constant | Block of int

  let cells (t : Obj.t array) : not_a_float array = Obj.magic t
  let get t i : 'a = Obj.magic (cells t).(i)
  let set t i value = (cells t).(i) <- (Obj.magic value : not_a_float)

  let[@inline never] fill t source =
    for i = 0 to Array.length t - 1 do
      set t i source.(i)
    done

  let[@inline never] copy_to t target =
    for i = 0 to Array.length t - 1 do
      target.(i) <- get t i
    done

  let[@inline never] set_if condition t x =
    let cell : not_a_float = if condition then Obj.magic (x +. 1.) else Constant in
    set t 0 cell
end

let () =
  let t = Array.make 3 (Obj.repr 0) and floats = Array.make 3 0. in
  Uniform.fill t [| 0.5; 1.5; 2.5 |];
  Uniform.set_if (opaque true) t 3.;
  Uniform.copy_to t floats;
  Array.iter (Printf.printf "%g\n") floats

(* A forced value is a block, and yet equals an immediate. *)
let () =
  let one = opaque 1 in
  let forced = lazy (one + 1) in
  ignore (Lazy.force forced);
  Printf.printf "%b %b\n" (Lazy.from_val 2 = forced) (forced = Lazy.from_val 2)

(* The mask of a network prefix. *)
let () =
  let mask length = Int32.shift_left (-1l) (32 - opaque length) in
  Printf.printf "%lx %lx\n" (mask 0) (mask 8)

(* Each application makes a listener of its own. *)
let () =
  let listener step x = x + step in
  let first = listener 1 and second = listener 1 in
  print_int (List.length (List.filter (fun it -> it != first) (opaque [ first; second ])));
  print_newline ()

(* The last test of the next index is not the end of the loop. *)
let[@inline never] count_later_turns turns =
  for i = 0 to 10 do
    if i > 0 then incr turns;
    if i + 1 <> 1 then raise Exit
  done

let () =
  let turns = ref 0 in
  (try count_later_turns turns with Exit -> ());
  Printf.printf "%d\n" !turns
