(* Independent allocating work on two domains, then many short-lived domains.
   With an argument, the same work runs on one. *)

module Table = Map.Make (Int)

let work seed rounds =
  let state = ref seed and total = ref 0 in
  for _ = 1 to rounds do
    let table = ref Table.empty in
    for _ = 1 to 2000 do
      state := ((!state * 1103515245) + 12345) land 0x3fffffff;
      table := Table.add (!state lsr 16) (string_of_int (!state land 255)) !table
    done;
    let lengths = List.map (fun (key, text) -> key + String.length text) (Table.bindings !table) in
    total := List.fold_left ( + ) !total lengths
  done;
  !total

let both rounds =
  if Array.length Sys.argv > 1 then work 1 rounds + work 2 rounds
  else
    let other = Domain.spawn (fun () -> work 2 rounds) in
    let mine = work 1 rounds in
    mine + Domain.join other

let () =
  Printf.printf "large %d\n" (both 800);
  Printf.printf "small %d\n" (List.fold_left ( + ) 0 (List.init 100 (fun _ -> both 1)))
