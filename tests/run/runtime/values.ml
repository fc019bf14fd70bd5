(* Hashing, comparison and conversions: what programs can observe of the runtime's primitives. *)

let attempt f = try f () with error -> Printexc.to_string error
let line title items = print_endline (title ^ ": " ^ String.concat " " items)

type tree = Leaf | Node of tree * int * tree | Named of string * float

let rec full depth = if depth = 0 then Leaf else Node (full (depth - 1), depth, full (depth - 1))
let forced x = let l = lazy (Sys.opaque_identity x) in ignore (Lazy.force l); l
let r = Obj.repr

let samples =
  [ r 0; r (-1); r max_int; r min_int; r (1 lsl 31); r ""; r "a"; r "ab"; r "abc"; r "abcd";
    r "abcdefg"; r "abcdefgh"; r (String.make 1000 'x'); r 0.; r (-0.); r nan; r 1.5; r infinity;
    r [||]; r [| 1.; 2. |]; r (Array.init 30 float); r (Array.init 300 Fun.id); r (1, "a", 2.);
    r (List.init 20 Fun.id); r (full 7); r (Named ("n", 2.)); r 1l; r (-1l); r 0x1_0000_0002L;
    r (-5n, 0); r (Some None); r (`Tag 3); r Not_found; r (Failure "x"); r (forced 5);
    r (forced 1.5, forced [ 1 ]); r ([| 1.; 2.; 3. |], 4, 5, [| 6.; 7.; 8.; 9.; 1.; 2.; 3. |], 8) ]

let () =
  let hashes hash = List.map (fun v -> Printf.sprintf "%x" (hash v)) samples in
  line "hash" (hashes Hashtbl.hash);
  line "seeded" (hashes (Hashtbl.seeded_hash (-77)));
  line "shallow" (hashes (Hashtbl.hash_param 2 3));
  line "deep" (hashes (Hashtbl.hash_param 1000 1000));
  line "nothing" (hashes (Hashtbl.hash_param 0 0))

let relations a b =
  let a = Sys.opaque_identity a and bit holds = if holds then "1" else "0" in
  attempt (fun () -> string_of_int (compare a b))
  ^ "/" ^ attempt
    (fun () -> String.concat "" (List.map bit [ a = b; a <> b; a < b; a <= b; a > b ]))

let () =
  let row a =
    String.concat "" (List.map (fun b -> String.make 1 "<=>".[compare a b + 1]) samples)
  in
  List.iter (fun a -> print_endline (row a)) samples;
  line "nan"
    [ relations (r nan) (r nan); relations [ nan ] [ 1. ]; relations [| 1.; nan |] [| 2.; nan |] ];
  line "functions" [ relations (r succ) (r pred); relations (1, succ) (2, succ) ];
  let same = (1, succ) in
  line "same function" [ relations same same ];
  line "abstract" [ relations (Weak.create 1) (Weak.create 1) ];
  line "strings" [ relations "a" "a\000"; relations "abcdefgh" "abcdefg"; relations "\255" "a" ]

let () =
  let rec left n acc = if n = 0 then acc else left (n - 1) (Node (acc, n, Leaf)) in
  line "deep values" [ relations (left 20_000 Leaf) (left 20_000 (full 1)) ]

let () =
  let texts =
    [ "0"; "-0"; "+7"; ""; "-"; "1_0"; "_1"; "0x"; "0xFf"; "0b101"; "0o17"; "0u12"; "-0x1"; " 1";
      "1 ";
      "4611686018427387903"; "4611686018427387904"; "-4611686018427387904"; "0x7fffffffffffffff";
      "0x8000000000000000"; "2147483648"; "0xffffffff"; "-0u1"; "18446744073709551616" ]
  in
  let row title convert =
    line title (List.map (fun s -> try convert s with Failure _ -> "-") texts)
  in
  row "int" (fun s -> string_of_int (int_of_string s));
  row "int32" (fun s -> Int32.to_string (Int32.of_string s));
  row "int64" (fun s -> Int64.to_string (Int64.of_string s));
  let show s = try Printf.sprintf "%h" (float_of_string s) with Failure _ -> "-" in
  line "float"
    (List.map show
       [ "1"; "1."; ".5"; "-1e3"; "1_0.2_5"; "1e"; ""; "."; "0x1.8p1"; "0x"; "inf"; "-Infinity";
         "1e999";
         "4.9e-324"; "2.2250738585072011e-308"; " 1"; "1 "; "0X.1P-1_0"; "+2"; "1\000" ])

let () =
  let numbers =
    [ 0.; -0.; 0.1; 0.5; 1.5; 2.5; 1e-5; 123456789012.5; 1e15; 1e23; 5e-324; max_float; nan ]
  in
  let row format = line (string_of_format format) (List.map (Printf.sprintf format) numbers) in
  List.iter row [ "%g"; "%.0g"; "%.12g"; "%.17g"; "%+.3G"; "%e"; "% .0E"; "%.0f"; "%.30f" ];
  line "truncated"
    (List.map (fun x -> Printf.sprintf "%ld,%Ld" (Int32.of_float x) (Int64.of_float x))
      [ -1.9; 2e9 ])

let () =
  line "arrays"
    [ attempt (fun () -> string_of_int (Array.length (Array.make (-1) 0)));
      attempt (fun () -> string_of_int (Bytes.length (Bytes.create (-1))));
      attempt (fun () -> string_of_int (Array.length (Array.create_float (-1))));
      string_of_int (Obj.tag (r (Array.concat [ [||]; [| 1. |] ]))) ];
  line "digests"
    [ Digest.to_hex (Digest.string "abc");
      Digest.BLAKE128.(to_hex (string (String.make 200 'a'))) ];
  line "reachable" [ string_of_int (Obj.reachable_words (r (let l = List.init 3 float in (l, l)))) ]

(* Primitives that only libraries name. *)
external hexadecimal : float -> int -> char -> string = "caml_hexstring_of_float"
external set_arguments : string array -> unit = "caml_sys_modify_argv"

let () =
  let numbers = [ 0.; -0.; 1.03125; 1.96875; -0.1; 5e-324; max_float; nan; neg_infinity ] in
  List.iter
    (fun (precision, sign) ->
      line "hexadecimal" (List.map (fun x -> hexadecimal x precision sign) numbers))
    [ (-1, '-'); (0, '+'); (1, ' '); (15, '-') ];
  let before = Array.length Sys.argv in
  set_arguments (Array.init (before + 2) string_of_int);
  Gc.compact ();
  line "arguments" (Array.to_list Sys.argv)
