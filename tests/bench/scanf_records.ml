(* Scanf over one large text, and sscanf over many short strings. *)

let record n = Printf.sprintf "%d item%d %.3f 0x%x\n" n (n mod 97) (float n /. 7.) (n * 31)
let weigh id name price code = id + String.length name + truncate price + code

let () =
  let count = 300_000 in
  let lines = List.init count record in
  let source = Scanf.Scanning.from_string (String.concat "" lines) and total = ref 0 in
  for _ = 1 to count do
    total := !total + Scanf.bscanf source " %d %s %f %i" weigh
  done;
  Printf.printf "large %d\n" !total;
  let add total line = total + Scanf.sscanf line "%d %[a-z0-9] %f %i" weigh in
  Printf.printf "small %d\n" (List.fold_left add 0 lines)
