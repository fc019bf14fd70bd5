(* Calls, returns and exceptions across the edges of stack segments, with collections under way. *)

let rec build n = if n = 0 then [] else let rest = build (n - 1) in (n, float n) :: rest

let rec weigh n a b c d e f g h (x : float) y =
  if n = 0 then (List.length [ a; b; c; d; e; f; g; h ], x +. y)
  else
    let count, sum = weigh (n - 1) b c d e f g h (ref !a) y (x +. 1.) in
    (count + !a, sum +. 0.5)

exception Depth of int list

let rec sink n = if n = 0 then raise (Depth [ n ]) else 1 + sink (n - 1)

let rec rethrow n =
  if n = 0 then sink 20_000
  else try 1 + rethrow (n - 1) with Depth seen when n mod 5000 = 0 -> raise (Depth (n :: seen))

let rec runaway n = 1 + runaway (Sys.opaque_identity (n + 1))
let overflows () = match runaway 0 with _ -> false | exception Stack_overflow -> true

let () =
  Printf.printf "%d\n" (List.fold_left (fun sum (n, x) -> sum + n + truncate x) 0 (build 20_000));
  let r = ref in
  let count, sum = weigh 8000 (r 1) (r 2) (r 3) (r 4) (r 5) (r 6) (r 7) (r 8) 0. 1. in
  Printf.printf "%d %g\n" count sum;
  (try ignore (rethrow 20_000) with Depth seen -> List.iter (Printf.printf "%d ") seen);
  Gc.set { (Gc.get ()) with stack_limit = 1_000_000 };
  Printf.printf "\n%b %b\n" (overflows ()) (overflows ());
  Printf.printf "%b\n" (Effect.Deep.try_with overflows () { effc = (fun _ -> None) });
  Printf.printf "%b\n" (Domain.join (Domain.spawn overflows));
  ignore (runaway 0)
