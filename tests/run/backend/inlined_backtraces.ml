(* flags: -g *)
(* A backtrace names inlined calls, and raises that the optimiser has made jumps or returns. *)

let print_lines () =
  let slots = Printexc.backtrace_slots (Printexc.get_raw_backtrace ()) in
  let print slot =
    match (Printexc.Slot.location slot, Printexc.Slot.name slot) with
    | Some { filename = "inlined_backtraces.ml"; line_number; _ }, Some name ->
      Printf.printf " %s:%d" name line_number
    | Some _, _ -> ()
    | None, _ -> print_string " unknown"
  in
  Option.iter (Array.iter print) slots;
  print_newline ()

let check n = if n > 2 then raise (Failure "large") else n
let double n = 2 * check n
let rec depth n = if n = 0 then 1 + double (Sys.opaque_identity 3) else 1 + depth (n - 1)
let element array i = array.(i) + 1
let guarded n = try double n + 1 with Not_found -> 0

let () =
  Printexc.record_backtrace true;
  let three = Sys.opaque_identity 3 in
  (try print_int (double three) with Failure _ -> print_lines ());
  (try print_int (depth three) with _ -> print_lines ());
  (try print_int (element [| 1 |] three) with Invalid_argument _ -> print_lines ());
  try print_int (guarded three) with _ -> print_lines ()
