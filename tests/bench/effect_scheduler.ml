(* A round-robin scheduler: a few tasks that switch often, and a great many that wait at once. *)

open Effect
open Effect.Deep

type _ t += Fork : (unit -> unit) -> unit t | Pause : unit t | Count : int -> unit t

let schedule main =
  let ready = Queue.create () in
  let next () = match Queue.take_opt ready with Some k -> continue k () | None -> () in
  let rec start task : unit =
    match task () with
    | () -> next ()
    | effect Pause, k ->
        Queue.add (k : (unit, unit) continuation) ready;
        next ()
    | effect Fork child, k ->
        Queue.add (k : (unit, unit) continuation) ready;
        start child
  in
  start main

(* [Count] passes through the scheduler to the handler around it. *)
let total main =
  let sum = ref 0 in
  (match schedule main with
  | () -> ()
  | effect Count n, k ->
      sum := !sum + n;
      continue k ());
  !sum

let worker id turns () =
  for turn = 1 to turns do
    if turn land 7 = 1 then perform (Count (id + turn));
    perform Pause
  done

let rec crowd low high turns () =
  if low = high then worker low turns ()
  else
    let middle = (low + high) / 2 in
    perform (Fork (crowd low middle turns));
    crowd (middle + 1) high turns ()

let () =
  Printf.printf "few %d\n" (total (crowd 1 8 1_000_000));
  Printf.printf "many %d\n" (total (crowd 1 200_000 10))
