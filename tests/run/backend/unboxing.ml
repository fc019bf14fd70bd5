(* Values that are passed as their parts must keep their identity, and their type under a GADT. *)

let hide = Sys.opaque_identity

type _ kind = Real : float kind | Whole : int kind | Wide : int64 kind | Text : string kind

let[@inline] double : type a. a kind -> a -> a =
 fun kind x ->
  match kind with Real -> x *. 2. | Whole -> x * 2 | Wide -> Int64.add x x | Text -> x ^ x

let rec repeat : type a. a kind -> int -> a -> a =
 fun kind n x -> if n = 0 then x else repeat kind (n - 1) (double kind x)

let () =
  Printf.printf "%g %d %Ld %s\n" (repeat (hide Real) 3 1.5) (repeat (hide Whole) 3 1)
    (repeat (hide Wide) 3 1L) (repeat (hide Text) 2 "ab")

let rec keep n ((a, b) as pair) =
  if n = 0 then pair
  else if a > b then keep (n - 1) pair
  else keep (n - 1) (b + 1, a)

let () =
  let pair = (hide 5, 1) in
  let other = (hide 1, 5) in
  Printf.printf "%b %b\n" (keep 10 pair == pair) (keep 10 other == other)

let rec halves n =
  if n = 0 then (0, 0.)
  else
    let count, size = halves (n - 1) in
    (count + 1, size +. 0.5)

let rec first_above limit = function
  | [] -> None
  | x :: rest ->
      if x > limit then Some (x -. limit)
      else match first_above limit rest with None -> None | Some y -> Some (y +. 1.)

let () =
  let count, size = halves (hide 9) in
  Printf.printf "%d %g\n" count size;
  List.iter
    (fun limit ->
      print_endline (Option.fold ~none:"none" ~some:string_of_float (first_above limit [ 1.; 5. ])))
    [ 0.5; 2.; 9. ]

type point = { mutable x : float; mutable y : float }

let () =
  let p = { x = 0.; y = 1. } and saved = ref [] and steps = ref 0 in
  (try
     while true do
       p.x <- p.x +. p.y;
       incr steps;
       saved := p.x :: !saved;
       if !steps = hide 4 then raise Exit
     done
   with Exit -> ());
  Printf.printf "%g %d %g\n" p.x !steps (List.fold_left ( +. ) 0. !saved)

let counter () =
  let count = ref 0 in
  fun () -> incr count; !count

let first = counter ()
let second = counter ()
let table = [| ref "a"; ref "b" |]

let () =
  for i = 1 to 2000 do
    table.(i land 1) := string_of_int (first ())
  done;
  Gc.full_major ();
  Printf.printf "%d %s %s\n" (second ()) !(table.(0)) !(table.(1))

let[@inline] pair_of a b = [| a; b |]

let () =
  let floats = pair_of 1.5 (hide 2.5) and words = pair_of "x" (hide "y") in
  Array.iter (fun f -> print_float f) floats;
  Array.iter print_string words;
  Printf.printf " %b\n" (Obj.tag (Obj.repr floats) = Obj.double_array_tag)

type shape = Dot | Line of int | Box of float * string | Many of shape list

let () =
  let shapes =
    [ Dot; Line 1; Line 2; Box (nan, "a"); Box (1., "a"); Box (1., "b"); Many []; Many [ Dot ] ]
  in
  let row a =
    List.iter
      (fun b ->
        Printf.printf "%+d%c%c " (compare a b)
          (if a = b then '=' else '.')
          (if a < b then '<' else '.'))
      shapes;
    print_newline ()
  in
  List.iter row shapes
