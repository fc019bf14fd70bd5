(* Checks that leave a loop must still fail at the right iteration, and invariants must be ones. *)

let hide = Sys.opaque_identity

let attempt name run =
  let steps = ref 0 in
  match run steps with
  | result -> Printf.printf "%s: %d after %d steps\n" name result !steps
  | exception Invalid_argument why -> Printf.printf "%s: %s after %d steps\n" name why !steps

let[@inline never] sum (a : int array) first last steps =
  let total = ref 0 in
  for i = first to last do
    incr steps;
    total := !total + a.(i) + a.(i - 1)
  done;
  !total

let[@inline never] backwards (s : string) first steps =
  let total = ref 0 in
  for i = first downto 0 do
    incr steps;
    total := !total + Char.code s.[(2 * i) + 1]
  done;
  !total

let[@inline never] search (a : int array) limit steps =
  let rec from i = if i > limit then -1 else (incr steps; if a.(i) = 3 then i else from (i + 3)) in
  from 0

let[@inline never] row (m : int array array) i n steps =
  for j = 0 to n do
    incr steps;
    if m.(0).(j) > 1 then m.(i).(j) <- m.(i).(j) + 1
  done;
  m.(0).(0)

let[@inline never] swapping (m : int array array) (other : int array) steps =
  let total = ref 0 in
  for j = 0 to 3 do
    incr steps;
    total := !total + m.(0).(j);
    if j = 1 then m.(0) <- other
  done;
  !total

let[@inline never] aliased (a : int array) (b : int array) _ =
  for i = 1 to 4 do
    a.(0) <- a.(i) + b.(0)
  done;
  b.(0)

let[@inline never] with_null (flags : bool array) (maybe : int array) _ =
  let total = ref 0 in
  for i = 0 to Array.length flags - 1 do
    if flags.(i) then total := !total + maybe.(0)
  done;
  !total

let[@inline never] near_the_top (a : int array) offset steps =
  let total = ref 0 and i = ref (max_int - 2) in
  while !i <= hide max_int && !steps < 10 do
    incr steps;
    total := !total + a.(!i - offset);
    incr i
  done;
  !total

let () =
  let fresh () = Array.init 5 succ in
  List.iter
    (fun (first, last) -> attempt "sum" (sum (fresh ()) first last))
    [ (1, 4); (1, 5); (0, 2); (3, 2); (1, max_int); (max_int, max_int); (min_int, 3) ];
  List.iter (fun first -> attempt "backwards" (backwards "abcdef" first)) [ 2; 3; -1; max_int ];
  attempt "search" (search [| 0; 0; 0; 3 |] 100);
  attempt "search" (search [| 0; 0; 0; 0 |] 100);
  attempt "search" (search [| 0; 0; 0; 0 |] 5);
  attempt "row" (row [| fresh (); fresh () |] 1 4);
  attempt "row" (row [| fresh (); [| 1; 2 |] |] 1 4);
  attempt "row" (row [| fresh () |] 7 0);
  attempt "row" (row [| fresh () |] 7 3);
  attempt "swapping" (swapping [| fresh () |] [| 0; 0; 100 |]);
  attempt "aliased" (let a = fresh () in aliased a a);
  attempt "null" (with_null [| false; false |] (Obj.magic 0));
  attempt "top" (near_the_top (fresh ()) (max_int - 2));
  for i = max_int - 1 to max_int do print_int (i land 3) done;
  print_newline ()
