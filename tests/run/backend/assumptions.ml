(* Facts that the optimiser must not assume. *)

let[@inline never] no () = Sys.opaque_identity false

(* An array of unknown values may hold boxed floats. *)
module Boxed_floats = struct
  let[@inline never] set_slot slots = slots.(0) <- Obj.repr 2.5
  let[@inline never] set_field cell = Obj.set_field (Obj.repr cell) 0 (Obj.repr 3.5)
  let[@inline never] order (x : Obj.t) = compare x (Obj.repr 1.5)

  let () =
    let slots = Array.make 2 (Obj.repr 0) and cell = ref 0. in
    set_slot slots;
    set_field cell;
    Printf.printf "%g %g %d\n" (Obj.obj slots.(0)) !cell (order (Obj.repr 3))
end

(* An equation that is learnt by not raising says nothing of the code before it. *)
module Equations = struct
  type (_, _) eq = Refl : ('a, 'a) eq
  type _ ty = Int : int ty | List : int list ty

  let[@inline never] as_int : type a. a ty -> (a, int) eq = function
    | Int -> Refl
    | List -> raise Exit

  let next (n : int) = n + 1

  let[@inline never] churn () =
    Gc.minor ();
    ignore (Sys.opaque_identity (List.init 100 Fun.id))

  let[@inline never] show_then_cast : type a. a ty -> a ref -> (a -> unit) -> int =
   fun ty cell show ->
    let x = !cell in
    churn ();
    show x;
    let Refl = as_int ty in
    next x

  let () =
    let cell = ref (List.init 3 (fun i -> i + 7)) in
    try ignore (show_then_cast List cell (List.iter print_int)) with Exit -> print_newline ()

  let[@inline never] sum_firsts : type a. (a, int * int) eq array -> int array -> a -> int -> int =
   fun proofs indices x last ->
    let total = ref 0 in
    for i = 0 to last do
      let Refl = proofs.(indices.(i)) in
      total := !total + fst x
    done;
    !total

  let () =
    try print_int (sum_firsts [||] [| 0; 0 |] 0 1) with Invalid_argument why -> print_endline why
end

(* A load stays below the test that guards it. *)
module Null_record = struct
  type t = { size : int; name : string }

  let null : t = Obj.magic 0
  let[@inline never] fail turn = Printf.ksprintf failwith "null at %d" turn

  let[@inline never] sum record last =
    let total = ref 0 in
    for i = 0 to last do
      if record == null then fail i;
      total := !total + record.size
    done;
    !total

  let () = try print_int (sum null 3) with Failure why -> print_endline why
end

(* Each path gives a top-level block its own fields. *)
let pair =
  let flag = no () and level = ref 1 in
  if no () then level := 2;
  let pair = (!level, flag) in
  if !level = 1 then print_endline "one";
  pair

let[@inline never] show_pair () = Printf.printf "%d\n" (fst pair)
let () = show_pair ()

(* Another domain can end a loop that has a counter. *)
module Stop = struct
  let stop = ref false
  let started = Atomic.make false

  let[@inline never] count () =
    let turns = ref 0 in
    Atomic.set started true;
    while (not !stop) && !turns < max_int do
      incr turns
    done

  let () =
    let counter = Domain.spawn count in
    while not (Atomic.get started) do
      Domain.cpu_relax ()
    done;
    Gc.minor ();
    stop := true;
    Domain.join counter;
    print_endline "stopped"
end
