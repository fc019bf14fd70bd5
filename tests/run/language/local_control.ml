(* flags: -w -a *)
(* What simplification may and may not do to local functions, references and exits. *)

let shared_ending x =
  let finish y = y * x in
  let through z = finish (z + 1) in
  if x > 2 then through 1 else if x > 1 then finish 5 else through 7

let inside_handler x =
  let check y = if y > 0 then raise Exit else y in
  try if x > 5 then check x else check (-x) with Exit -> 100

let outside_handler x =
  let fail () = raise Exit in
  try (match x with 0 -> fail () | n -> n | exception Exit -> -1) with Exit -> -2

let in_a_loop () =
  let total = ref 0 and closures = ref [] in
  let add n = total := !total + n in
  for i = 1 to 3 do
    let fresh = ref i in
    closures := (fun () -> incr fresh; !fresh) :: !closures;
    if i = 2 then add 10 else add i
  done;
  List.fold_left (fun sum f -> sum + f () + f ()) !total !closures

let across_a_raise () =
  let progress = ref 0. and steps = ref 0 in
  (try
     while true do
       progress := !progress +. 0.5;
       incr steps;
       if !steps = 3 then raise Exit
     done
   with Exit -> progress := !progress *. 2.);
  truncate !progress + !steps

let aliased () =
  let r = ref 1 in
  let same = r and { contents = before } = r in
  same := 5;
  !r + before

let branches flag =
  let a, (b, c) =
    if flag then (1, (2, 3)) else try raise Exit with Exit -> Sys.opaque_identity (4, (5, 6))
  in
  (100 * a) + (10 * b) + c

let () =
  List.iter (Printf.printf "%d ")
    [
      shared_ending 1; shared_ending 2; shared_ending 3; inside_handler 1; inside_handler 9;
      outside_handler 0; in_a_loop (); across_a_raise (); aliased (); branches true; branches false;
    ]

type _ Effect.t += Ask : int Effect.t | Tell : int -> unit Effect.t

let handled body =
  match try body () with effect Tell n, k when n > 0 -> print_int n; Effect.Deep.continue k () with
  | 0 | (exception Exit) -> "nothing"
  | n -> string_of_int n
  | effect Ask, k -> "asked " ^ Effect.Deep.continue k 4
  | effect Tell _, k -> Effect.Deep.discontinue k Exit

let () =
  print_endline (handled (fun () -> Effect.perform (Tell 1); Effect.perform Ask + 1));
  print_endline (handled (fun () -> Effect.perform (Tell 0); 1))
