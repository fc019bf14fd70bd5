(* Seeded choices, which are the same whichever compiler and Stdlib build the generators. *)

let state = ref 0
let seed value = state := (value * 0x9E3779B97F4A7C1) + 1

let below bound =
  state := (!state * 0x2545F4914F6CDD1D) + 0x14057B7EF767814F;
  (!state lsr 30) mod bound

let between low high = low + below (high - low + 1)
let one_in count = below count = 0
let pick items = List.nth items (below (List.length items))

(* Runs one of the choices, each as often as its weight says. *)
let weighted choices =
  let rec find roll = function
    | (weight, choice) :: _ when roll < weight -> choice ()
    | (weight, _) :: rest -> find (roll - weight) rest
    | [] -> invalid_arg "Dice.weighted"
  in
  find (below (List.fold_left (fun total (weight, _) -> total + weight) 0 choices)) choices
