(* Each group of cases prints one digest; with any argument, the program prints every case. *)
let group name cases =
  let log = Buffer.create 4096 in
  cases (fun line -> Buffer.add_string log (String.escaped line ^ "\n"));
  if Array.length Sys.argv > 1 then print_string (Buffer.contents log);
  print_endline (name ^ " " ^ Digest.to_hex (Digest.string (Buffer.contents log)))

let attempt f = try f () with error -> "raises " ^ Printexc.to_string error

let draws log =
  let int n = log (string_of_int n) and int64 n = log (Int64.to_string n) in
  let int32 n = log (Int32.to_string n) in
  for _ = 1 to 100 do
    int (Random.bits ());
    List.iter (fun bound -> int (Random.int bound)) [ 1; 10; 0x2000_0001; 0x3fff_ffff ];
    List.iter (fun bound -> int (Random.full_int bound)) [ 7; 0x4000_0001; 1 lsl 31; max_int ];
    List.iter
      (fun (min, max) -> int (Random.int_in_range ~min ~max))
      [ (-3, 3); (-0x3000_0000, 0x3000_0000); (0, 0x7000_0000); (-0x7000_0000, 0x7000_0000);
        (1 lsl 40, (1 lsl 40) + 5); (min_int, max_int); (-5, max_int) ];
    List.iter (fun bound -> int32 (Random.int32 bound)) [ 9l; 0x4000_0001l ];
    List.iter (fun max -> int32 (Random.int32_in_range ~min:(-9l) ~max)) [ 9l; Int32.max_int ];
    List.iter (fun bound -> int64 (Random.int64 bound)) [ 9L; 0x4000_0000_0000_0001L ];
    List.iter (fun max -> int64 (Random.int64_in_range ~min:(-9L) ~max)) [ 9L; Int64.max_int ];
    log (Nativeint.to_string (Random.nativeint_in_range ~min:3n ~max:1000n));
    int32 (Random.bits32 ());
    int64 (Random.bits64 ());
    log (Printf.sprintf "%h" (Random.float 3.));
    log (string_of_bool (Random.bool ()));
    log (Random.State.to_binary_string (Random.split ()))
  done

let () =
  group "unseeded" draws;
  Random.init 42;
  group "init" draws;
  Random.full_init [| -1; max_int; 0 |];
  let saved = Random.State.to_binary_string (Random.get_state ()) in
  group "full_init" draws;
  Random.set_state (Random.State.of_binary_string saved);
  group "restored" draws;
  print_endline (attempt (fun () -> string_of_int (Random.int 0)))
