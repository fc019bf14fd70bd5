(* Integer operations by constants and on narrow ranges, against the same on hidden operands. *)

let hide = Sys.opaque_identity

let samples =
  [ 0; 1; -1; 2; -2; 3; 7; -7; 8; -8; 255; 256; 1000; -1001; 0xffff_ffff; 1 lsl 32; 1 lsl 61 ]
  @ [ max_int; max_int - 1; min_int; min_int + 1; 0x1234_5678_9abc_def; -0x1234_5678_9abc_def ]

let digest = ref 0
let note n = digest := (!digest * 31) + n

let[@inline] check name op constant =
  List.iter
    (fun x ->
      let fast = op x constant and slow = hide op x (hide constant) in
      note fast;
      if fast <> slow then Printf.printf "%s %d %d: %d, not %d\n" name x constant fast slow)
    samples

let[@inline] with_constants name op =
  check name op 1;
  check name op 2;
  check name op 3;
  check name op 7;
  check name op 8;
  check name op 10;
  check name op 31;
  check name op 62

let () =
  with_constants "div" (fun x c -> x / c);
  with_constants "mod" (fun x c -> x mod c);
  with_constants "mul" (fun x c -> (c * (x + 1)) + ((x - 5) * c));
  with_constants "shifts" (fun x c -> (x lsl c) lxor (x lsr c) lxor (x asr c));
  with_constants "masked" (fun x c -> (((x land 0xffff) + 3) / c) + ((x lsr 8) mod c));
  with_constants "bytes" (fun x c -> (Char.code (Char.unsafe_chr (x land 255)) lsl c) lsr 3);
  with_constants "parity" (fun x c -> Bool.to_int (x mod c = 0));
  with_constants "order" (fun x c -> Bool.to_int (compare (x : int) c <= 0) + compare (c : int) x);
  check "div" (fun x c -> x / c) (-1);
  check "div" (fun x c -> x / c) (-5);
  check "mod" (fun x c -> x mod c) max_int;
  check "div" (fun x c -> x / c) 1_000_000_007;
  with_constants "int32" (fun x c ->
      let y = Int32.of_int x and k = c land 31 in
      let turned = Int32.logor (Int32.shift_left y k) (Int32.shift_right_logical y (32 - k)) in
      Int32.to_int (Int32.add turned (Int32.div y (Int32.of_int c))));
  with_constants "int64" (fun x c ->
      let y = Int64.mul (Int64.of_int x) 3L in
      Int64.to_int (Int64.add (Int64.rem y (Int64.of_int c)) (Int64.shift_right y c)));
  Printf.printf "%x\n" !digest;
  Printf.printf "%Ld %Ld\n"
    (Int64.div Int64.min_int (hide (-1L)))
    (Int64.rem Int64.min_int (hide (-1L)));
  Printf.printf "%ld\n" (Int32.div Int32.min_int (hide (-1l)));
  (try print_int (1 / hide 0) with Division_by_zero -> print_endline "division by zero");
  List.iter (fun x -> Printf.printf "%d " (int_of_float x)) [ 2.9; -2.9; nan; infinity; -1e300 ];
  List.iter (fun x -> Printf.printf "%d " (compare (x : float) 1.)) [ nan; 0.; 1.; 2. ];
  Printf.printf "%d %h %h\n" (compare (hide nan : float) nan) (hide 3. /. 8.) (hide 5e-324 /. 2.)

let () =
  let texts =
    [ ""; "\000"; "a"; "a\000"; "ab"; "abcdefg"; "abcdefg\000"; "abcdefgh"; "abcdefghi"; "\255" ]
  in
  let row (a : string) =
    List.iter (fun b -> Printf.printf "%+d%c" (compare a b) (if a = b then '=' else ' ')) texts;
    print_endline
      (match a with
       | "" -> "empty"
       | "a" | "abcdefg" -> "short"
       | "abcdefgh" -> "long"
       | _ -> "other")
  in
  List.iter row texts
