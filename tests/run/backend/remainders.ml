(* Remainders of short sums, and those that stand beside their quotient. *)

let values = [ min_int; min_int + 1; -2003; -1001; -1000; -7; -1; 0; 1; 6; 7; 13; 14; 1000; 1001;
               2001; 2002; max_int / 2; (max_int / 2) + 1; max_int - 1; max_int ]

let[@inline never] plain a n = a mod n
let[@inline never] quotient a n = a / n
let[@inline never] successor i n = (i + 1) mod n
let[@inline never] sum a b n = (a + b) mod n
let[@inline never] difference a b n = (a - b + n) mod n
let[@inline never] by_constant a b = (a + b) mod 1001
let[@inline never] both a n = (a / n, a mod n)
let[@inline never] residues a = [ a mod 4 = 0; a mod 2 = 1; a mod 8 = 7; a mod 2 = -1; a mod 2 = 3 ]
let[@inline never] digits a = (a mod 10, if a > 0 then a / 10 else 0)

let () =
  let wrong = ref 0 and checked = ref 0 in
  let check found expected =
    incr checked;
    if found <> expected then incr wrong
  in
  let divisors = List.filter (( <> ) 0) values in
  values |> List.iter (fun a ->
      check (fst (digits a)) (plain a 10);
      List.iter2
        (fun holds (n, r) -> check (Bool.to_int holds) (Bool.to_int (plain a n = r)))
        (residues a)
        [ (4, 0); (2, 1); (8, 7); (2, -1); (2, 3) ];
      values |> List.iter (fun b -> check (by_constant a b) (plain (a + b) 1001));
      divisors |> List.iter (fun n ->
          check (successor a n) (plain (a + 1) n);
          check (fst (both a n)) (quotient a n);
          check (snd (both a n)) (plain a n);
          values |> List.iter (fun b ->
              check (sum a b n) (plain (a + b) n);
              check (difference a b n) (plain (a - b + n) n))));
  Printf.printf "%d wrong of %d\n" !wrong !checked;
  match successor 1 0 with
  | _ -> print_endline "no exception"
  | exception Division_by_zero -> print_endline "Division_by_zero"
