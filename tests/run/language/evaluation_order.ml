(* flags: -w -a *)
(* The order of evaluation is ocamlopt's, though the manual leaves most of it open. *)

let p text value =
  print_string text;
  value

let show label = print_endline (" " ^ label)
let[@inline never] add a b = a + b

type record = { mutable a : int; b : int; c : int }
type floats = { mutable x : float; y : float }

let applications () =
  ignore ((p "f" (Sys.opaque_identity add)) (p "1" 1) (p "2" 2));
  show "unknown function";
  ignore ((print_string "f"; add) (p "1" 1) (p "2" 2));
  show "known function";
  ignore (((p "f" add) (p "1" 1)) (p "2" 2));
  show "nested";
  ignore (p "1" 1 |> p "f" succ);
  ignore (p "f" succ @@ p "1" 1);
  show "operators";
  ignore ((fun a b -> a + b) (p "1" 1) (p "2" 2));
  show "literal function"

let data () =
  ignore (p "1" 1, p "2" 2, [ p "3" 3; p "4" 4 ]);
  show "tuple and list";
  ignore { b = p "b" 1; a = p "a" 1; c = p "c" 1 };
  ignore { (p "w" { a = 1; b = 2; c = 3 }) with b = p "b" 1; a = p "a" 1 };
  show "records";
  ignore [| p "1" 1.; p "2" 2. |];
  (p "1" [| 1 |]).(p "2" 0) <- p "3" 1;
  (p "1" { x = 1.; y = 2. }).x <- p "2" 1.;
  show "stores";
  ignore (p "1" 1 / p "2" 2, compare (p "1" [ 1 ]) (p "2" []), p "1" true && p "2" false);
  show "primitives"

let bindings () =
  (match (p "1" 1, p "2" 2) with 1, _ -> () | _ -> ());
  show "match";
  (match (p "1" 1, p "2" 2) with _ -> () | exception Exit -> ());
  show "match with exception";
  let a, (b, _) = (p "1" 1, (p "2" 2, p "3" 3)) in
  let c = p "4" 1 and d = p "5" 2 in
  show "let";
  for _ = p "1" 1 to p "2" 0 do () done;
  show "for";
  let ( let+ ) a f = f a and ( and+ ) a b = (a, b) in
  let+ _ = p "1" 1 and+ _ = p "2" 1 and+ _ = p "3" 1 in
  show "binding operators";
  let rec a = p "a" 1
  and l = p "l" 1 :: l
  and b = p "b" 2
  and f = (print_string "f"; fun () -> f ()) in
  show "let rec"

let mutation () =
  let r = ref 1 in
  let sum = (r := 10; 1) + !r + (r := 100; 2) + !r in
  let cell = { a = 1; b = 0; c = 0 } in
  let { a; _ } = cell in
  cell.a <- 2;
  Printf.printf "%d %d\n" sum a

let labels () =
  let staged ~a = p "A" (fun ~b -> p "B" (fun ~c -> p "C" (fun ~d -> a + b + c + d))) in
  let skip_b = (p "f" staged) ~c:(p "c" 1) ~a:(p "a" 1) in
  show "b skipped";
  ignore (skip_b ~b:1 ~d:2);
  show "b given";
  let only_d = (p "f" staged) ~d:(p "d" 1) in
  let with_a = only_d ~a:(p "|" 1) in
  let with_b = with_a ~b:(p "|" 1) in
  ignore (with_b ~c:(p "|" 1));
  show "one at a time";
  let defaults ?(x = p "x" 1) ?(y = p "y" (x + 1)) ~z () = x + y + z in
  let waiting = defaults () in
  print_int (waiting ~z:(p "z" 1));
  show "defaults";
  let optional ?o = p "O" (fun ~a ~b -> a + b) in
  let partial = optional ~o:(p "o" 1) ~b:(p "b" 1) in
  ignore (partial ~a:(p "|" 1));
  show "optional first"

let () = List.iter (fun test -> test ()) [ applications; data; bindings; mutation; labels ]

let () =
  let cell = { a = 1; b = 0; c = 0 } in
  let (), { a; _ } = ((cell.a <- 2), cell) in
  let _, { a = early; _ } = ((cell.a <- 3), cell) in
  let lazy _, lazy _ = (p "1" (lazy (p "K" 1)), p "2" (lazy (p "L" 2))) in
  Printf.printf " %d %d" a early;
  show "patterns that read";
  let vector = Bigarray.(Array1.create int c_layout 2) in
  (p "a" vector).{p "i" 0} <- p "v" 1;
  ignore (p "a" vector).{p "i" 0};
  show "bigarrays";
  let adder = object method add a b = a + b initializer print_string __FUNCTION__ end in
  ignore (((p "o" adder)#add (p "1" 1)) (p "2" 2));
  ignore (p "2" 2 |> (p "o" adder)#add (p "1" 1));
  show "methods"
