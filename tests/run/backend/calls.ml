(* Tail calls, many arguments, partial application, recursive groups and deep recursion. *)

let hide = Sys.opaque_identity

let rec ping n a b c d e f g (x : float) h =
  if n = 0 then Printf.sprintf "%d %d %s %.1f %d" a g h x (b + c + d + e + f)
  else (hide pong) (n - 1) b a h (x +. 0.5) c d e f g

and pong n a b h x c d e f g = ping n a b c d e f (g + 1) x h

let () = print_endline (ping 5_000_001 1 2 3 4 5 6 0 0. "h")

let rec build n = if n = 0 then [] else n :: build (n - 1)
let () = Printf.printf "%d\n" (List.length (build (hide 30_000)))

let wide a b c d e f g h i j k l m n o p q r s t =
  String.concat "" [ a; b; c; d; e; f; g; h; i; j; k; l; m; n; o; p; q; r; s; t ]

let () =
  let s = String.make 1 in
  let first = (hide wide) (s 'a') "b" (s 'c') in
  let second = (hide first) "d" "e" "f" "g" "h" "i" "j" "k" "l" "m" "n" "o" "p" "q" "r" (s 's') in
  print_endline (second "t");
  print_endline
    ((hide (fun a -> print_string a; wide a))
       "a" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "z")

let[@inline never] floats a b c d e f g h i j =
  (a +. b +. c +. d +. e) *. (f -. g -. h -. i -. j) /. (a +. j) +. sqrt (b *. i) +. sqrt (c *. h)

let () = Printf.printf "%.3f\n" (floats 1. 2. 3. 4. 5. 6. 7. 8. 9. (hide 10.))

let group limit =
  let listeners = ref [] in
  let rec even n = if n >= limit then listeners := even :: !listeners else odd (n + 1)
  and odd n = if n >= limit then listeners := odd :: !listeners else even (n + 1) in
  even 0;
  odd 0;
  List.map (fun f -> (f == even, f == odd)) !listeners

let () = List.iter (fun (a, b) -> Printf.printf "%b %b\n" a b) (group (hide 10))

let[@tail_mod_cons] rec interleave a b =
  match a with [] -> b | x :: rest -> x :: (interleave [@tailcall]) b rest

let scaled k =
  let[@tail_mod_cons] rec outer = function [] -> [] | row :: rows -> inner row rows
  and[@tail_mod_cons] inner row rows =
    match row with [] -> outer rows | x :: rest -> (k * x) :: 0 :: inner rest rows
  in
  outer

let () =
  let show l = print_endline (String.concat " " (List.map string_of_int l)) in
  show (interleave [ 1; 2; 3 ] [ 10; 20 ]);
  show (scaled (hide 2) [ [ 1; 2 ]; []; [ 3 ] ])

exception Stop
exception Other of int

let rec find wanted = function
  | [] -> raise Stop
  | x :: rest -> if x < 0 then raise (Other x) else if x = wanted then 0 else 1 + find wanted rest

let rec visit k n = if n = 0 then k () else if n = 13 then raise Stop else visit k (n - 1)

let () =
  let outcome run = try string_of_int (run ()) with Other n -> "other " ^ string_of_int n in
  List.iter
    (fun l -> print_endline (outcome (fun () -> try find 3 l with Stop -> -1)))
    [ [ 1; 2; 3 ]; [ 1 ]; [ 1; -4 ] ];
  List.iter
    (fun n ->
      print_endline
        (outcome (fun () ->
           try visit (fun () -> if n = 1 then raise Stop else 7) n with Stop -> -1)))
    [ 20; 5; 1 ]
