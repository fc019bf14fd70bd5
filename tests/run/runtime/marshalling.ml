(* Marshal writes OCaml's bytes, reads them back with their sharing, and refuses damaged input. *)

let attempt f = try f () with error -> Printexc.to_string error
let hex text =
  String.concat ""
    (List.map (fun c -> Printf.sprintf "%02x" (Char.code c)) (List.of_seq (String.to_seq text)))

let show ?(flags = []) title value =
  print_endline (title ^ ": " ^ attempt (fun () ->
      let bytes = Marshal.to_string value flags in
      assert (compare value (Marshal.from_string bytes 0) = 0);
      if String.length bytes < 90 then hex bytes else Digest.to_hex (Digest.string bytes)))

let () =
  show "integers" [| 0; 63; 64; -1; 128; -32769; 1 lsl 30; min_int |];
  show "strings" (List.map (fun n -> String.make n 's') [ 0; 31; 32; 255; 256; 70_000 ]);
  show "floats" (Float.of_int 1, Array.init 2 float);
  show "long floats" (Array.init 300 float);
  show "boxed" (Int32.of_int 1, Int64.of_int (-2), Nativeint.of_int 3, Nativeint.shift_left 1n 40);
  show "wide block" (Array.init 9 Fun.id);
  show "empty" ([||], ());
  let shared = List.init 2 string_of_int in
  show "shared" (shared, shared);
  show "unshared" ~flags:[ No_sharing ] (shared, shared);
  show "far" (shared, List.init 300 Fun.id, shared, List.init 70_000 Fun.id, shared);
  show "forced" (Lazy.from_val 1, let l = lazy (float 2) in ignore (Lazy.force l); l);
  show "narrow" ~flags:[ Compat_32 ] (1 lsl 40);
  show "function" succ;
  show "abstract" (Weak.create 1);
  show "channel" stdout

let () =
  let rec cycle = 1 :: 2 :: cycle in
  let copy : int list = Marshal.from_string (Marshal.to_string cycle []) 0 in
  Printf.printf "cycle: %b\n" (List.tl (List.tl copy) == copy);
  let scale = Sys.opaque_identity 2.5 and offset = Sys.opaque_identity (ref 1) in
  let f x y = (scale *. float (x + y)) +. float !offset in
  let g : int -> int -> float = Marshal.from_string (Marshal.to_string f [ Closures ]) 0 in
  let h : int -> float = Marshal.from_string (Marshal.to_string (f 1) [ Closures ]) 0 in
  Printf.printf "closures: %g %g\n" (g 1 3) (h 1)

type shape =
  | Int of int
  | Text of string
  | Real of float
  | Many of shape list
  | Pair of shape * shape

let rec random_shape seen size =
  let shape =
    match if size = 0 then Random.int 4 else 4 + Random.int 2 with
    | 0 -> Int (Random.bits () lsl Random.int 34)
    | 1 -> Text (String.make (Random.int 40) 't')
    | 2 -> Real (Random.float 1.)
    | 3 -> !seen
    | 4 -> Many (List.init (Random.int 4) (fun _ -> random_shape seen (size - 1)))
    | _ ->
        let first = random_shape seen (size - 1) in
        Pair (first, random_shape seen (size / 2))
  in
  if Random.bool () then seen := shape;
  shape

let () =
  Random.init 4;
  let shapes = List.init 100 (fun i -> random_shape (ref (Int i)) (i mod 7)) in
  let file = Filename.temp_file "marshal" "" in
  Out_channel.with_open_bin file (fun channel -> List.iter (output_value channel) shapes);
  print_endline ("random: " ^ Digest.to_hex (Digest.file file));
  In_channel.with_open_bin file (fun channel ->
      List.iter (fun shape -> assert (shape = input_value channel)) shapes;
      print_endline (attempt (fun () -> input_value channel)));
  let whole = Marshal.to_string shapes [] in
  let read_prefix length =
    Out_channel.with_open_bin file (fun channel -> output_substring channel whole 0 length);
    attempt (fun () -> In_channel.with_open_bin file input_value)
  in
  List.iter (fun length -> print_endline (read_prefix length))
    [ 3; 19; 20; String.length whole - 1 ];
  Sys.remove file;
  print_endline (attempt (fun () -> Marshal.from_string (String.sub whole 0 100) 0));
  print_endline (attempt (fun () -> Marshal.from_string (String.make 30 'x') 0));
  print_endline
    (attempt (fun () -> string_of_int (Marshal.to_buffer (Bytes.create 30) 0 30 shapes [])))

let () =
  let rec nest n inner = if n = 0 then inner else nest (n - 1) (Pair (inner, Int n)) in
  show "deep" (nest 30_000 (Text (String.make 1 'd')))
