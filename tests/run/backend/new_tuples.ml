(* Hashes and comparisons of tuples that are built where they are used. *)

type key = Pair of int * int | Other of int * int | Nested of int option * int | Nothing

exception One of int
exception Two of int * int

let integers = [| min_int; -0x8000_0000; -1; 0; 1; 0x7fff_ffff; 0x1_0000_0000; max_int |]
let floats = [| nan; neg_infinity; -0.; 0.; 1.5 |]
let digest = ref 0
let note n = digest := ((!digest * 31) + n) land 0xfff_ffff

let report name =
  Printf.printf "%s %d\n" name !digest;
  digest := 0

let[@inline] relate a b =
  note (compare a b);
  note (compare b a);
  note (Bool.to_int (a = b));
  note (Bool.to_int (a <> b));
  note (Bool.to_int (a < b));
  note (Bool.to_int (a >= b));
  note (Bool.to_int (b <= a))

let[@inline] for_pairs firsts seconds f =
  for i = 0 to Array.length firsts - 1 do
    for j = 0 to Array.length seconds - 1 do
      f firsts.(i) seconds.(j)
    done
  done

let () =
  for_pairs integers integers (fun a b ->
      note (Hashtbl.hash a);
      note (Hashtbl.hash (a, b));
      note (Hashtbl.hash (Other (a, b)));
      note (Hashtbl.seeded_hash b (a, 'x', true, b));
      note (Hashtbl.hash_param 1 100 (a, b));
      note (Hashtbl.hash_param 10 2 (a, b)));
  report "hashes";
  let keys = Sys.opaque_identity [| Pair (0, 1); Other (1, 0); Nested (Some 1, 0); Nothing |] in
  for_pairs integers keys (fun a key ->
      relate (Pair (a, 1)) key;
      relate (Other (1, a)) key;
      relate (Nested (None, a)) key);
  report "constructors";
  let shapes = Sys.opaque_identity [| Obj.repr (1, 1, 1); Obj.repr (1, "a"); Obj.repr 1.5 |] in
  for_pairs integers shapes (fun a other -> relate (Obj.repr (a, 1)) other);
  for_pairs integers [| One 1; Two (1, 1) |] (fun a other -> relate (One a) other);
  report "other shapes";
  let scored = Sys.opaque_identity (Array.map (fun x -> (x, "b", 0)) floats) in
  for_pairs floats scored (fun x other ->
      relate (x *. 1., "a", 0) other;
      relate (x *. 1., "b", int_of_float (Float.max 0. 1.)) other;
      relate (x *. 1.) (let score, _, _ = other in score));
  report "floats"
