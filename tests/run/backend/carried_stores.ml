(* Loops that load what the turn before has stored, on arrays that may be one and the same. *)

let[@inline never] prefix_sums (sums : int array) (marks : int array) =
  for i = 1 to Array.length sums - 1 do
    sums.(i) <- sums.(i - 1) + sums.(i);
    marks.(i) <- i
  done

let[@inline never] smooth_backwards (row : float array) (copy : float array) =
  for i = Array.length row - 2 downto 0 do
    copy.(i) <- 1.;
    row.(i) <- (row.(i + 1) /. 2.) +. row.(i)
  done

let[@inline never] overwrite_first (target : int array) (source : int array) =
  for i = 1 to Array.length source - 1 do
    target.(i - 1) <- 7;
    source.(i) <- source.(i - 1) + 1
  done

let[@inline never] flat_row (table : int array) start width =
  for j = 1 to width - 1 do
    if j <> 3 then table.(start + j) <- 2 * table.(start + j - 1)
  done

type body = { mutable speed : float; mass : float }

let[@inline never] attract body others =
  for i = 0 to Array.length others - 1 do
    body.speed <- body.speed +. others.(i).mass;
    others.(i).speed <- others.(i).speed -. body.mass
  done

let show to_string array =
  print_endline (String.concat " " (Array.to_list (Array.map to_string array)))

let apart_and_together loop make to_string =
  let first = make () and second = make () and both = make () in
  loop first second;
  loop both both;
  List.iter (show to_string) [ first; second; both ]

let () =
  let integers () = Array.init 6 succ and floats () = Array.init 6 float in
  apart_and_together prefix_sums integers string_of_int;
  apart_and_together overwrite_first integers string_of_int;
  apart_and_together smooth_backwards floats string_of_float;
  let table = Array.make 12 1 in
  flat_row table 6 6;
  (try flat_row table (-1) 4 with Invalid_argument why -> print_endline why);
  show string_of_int table;
  let bodies = Array.init 3 (fun i -> { speed = 0.; mass = float (i + 1) }) in
  attract bodies.(1) bodies;
  show (fun body -> string_of_float body.speed) bodies
