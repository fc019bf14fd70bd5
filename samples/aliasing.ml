(* A variable names a block; it never holds a copy. *)
let () =
  let first = [| 1; 2; 3 |] in
  let alias = first and copy = Array.copy first in
  first.(0) <- 9;
  Printf.printf "alias sees %d, copy sees %d\n" alias.(0) copy.(0)

(* A Dynarray is a small record, which stays, around an array, which is replaced. *)
let () =
  let numbers = Dynarray.create () in
  let alias = numbers in
  for number = 1 to 100 do
    let before = Dynarray.capacity numbers in
    Dynarray.add_last numbers number;
    if Dynarray.capacity numbers <> before then
      Printf.printf "element %d moves them to an array of %d\n" number (Dynarray.capacity alias)
  done

let set (cell : string ref) text = cell := text
