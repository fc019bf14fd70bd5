(* Loads that a conditional move makes early must not assume what only its test shows. *)

let[@inline never] summary value =
  let count = match value with `Count n -> n | `Names _ -> 0 in
  match value with
  | `Names (first :: _) -> first ^ string_of_int count
  | `Names [] -> "nobody"
  | `Count _ -> string_of_int count

exception Wide of int * int * string
exception Narrow of int

let[@inline never] detail error default =
  let text = match error with Wide (_, _, text) -> text | _ -> default in
  Gc.full_major ();
  match error with Wide (_, _, again) -> text ^ again | _ -> text

(* The loop ends by an exception before its own test can. *)
let first_only () =
  let later = ref 0 in
  (try
     for i = 0 to 10 do
       if i > 0 then incr later;
       if i + 1 <> 1 then raise Exit
     done
   with Exit -> ());
  !later

let[@inline never] mask length = Int32.shift_left (-1l) (32 - length)

let () =
  List.iter (fun value -> print_endline (summary value)) [ `Count 3; `Names [ "a" ]; `Names [] ];
  for i = 1 to 3 do
    print_endline (detail (Narrow (Sys.opaque_identity i)) "plain");
    print_endline (detail (Wide (i, i, string_of_int i)) "plain")
  done;
  Printf.printf "%d %lx %lx\n" (first_only ()) (mask 0) (mask 8)
