(* Each group of cases prints one digest; with any argument, the program prints every case. *)
let group name cases =
  let log = Buffer.create 4096 in
  cases (fun line -> Buffer.add_string log (String.escaped line ^ "\n"));
  if Array.length Sys.argv > 1 then print_string (Buffer.contents log);
  print_endline (name ^ " " ^ Digest.to_hex (Digest.string (Buffer.contents log)))

let attempt f = try f () with error -> "raises " ^ Printexc.to_string error

let seed = ref 1

let below n =
  seed := ((!seed * 2862933555777941757) + 3037000493) land max_int;
  (!seed lsr 24) mod n

let pick choices = List.nth choices (below (List.length choices))
let several most piece = String.concat "" (List.init (below (most + 1)) (fun _ -> piece ()))

let flags () = pick [ ""; ""; "-"; "0"; "+"; " "; "#"; "+0"; "#0"; "-#"; " 0" ]
let width () = pick [ ""; ""; "1"; "7"; "24" ]
let precision () = pick [ ""; ""; ".0"; ".1"; ".2"; ".5"; ".13"; ".17"; ".22" ]

let sweep model letters value log =
  for _ = 1 to 4000 do
    let text = String.concat "" (List.map (fun part -> part ()) [ flags; width; precision ]) in
    let text = "%" ^ text ^ pick letters in
    let x = value () in
    log (text ^ " " ^ attempt (fun () -> Printf.sprintf (Scanf.format_from_string text model) x))
  done

let some_int64 () =
  let random = Int64.mul (Int64.of_int (below 1_000_000)) 0x9e3779b97f4a7c15L in
  pick [ 0L; -1L; Int64.min_int; Int64.max_int; random; Int64.shift_right random (below 64) ]

let some_int () = pick [ min_int; max_int; Int64.to_int (some_int64 ()); below 2000 - 1000 ]

let some_float () =
  let small = float (below 200_000 - 100_000) in
  let special = pick [ 0.; -0.; nan; -.nan; infinity; neg_infinity; 5e-324; max_float; 1e15 ] in
  pick [ special; small; small /. 1000.; small /. 8.; Int64.float_of_bits (some_int64 ()) ]

let integers prefix = List.map (( ^ ) prefix) [ "d"; "i"; "u"; "x"; "X"; "o" ]

let stars log =
  for w = -4 to 9 do
    for p = -3 to 3 do
      log (Printf.sprintf "%*.*d|%#*.*x|%-*s|%0*d|%*B" w p (-7) w p 255 w "ab" w (-3) w true);
      log (Printf.sprintf "%*.*f|%0*.*h|%.*F|%#.*F" w p 2.55 w p 1.74 p 123.456 p 1.74)
    done
  done

let () =
  group "int" (sweep "%d" (integers "") some_int);
  group "int32" (sweep "%ld" (integers "l") (fun () -> Int64.to_int32 (some_int64 ())));
  group "int64" (sweep "%Ld" (integers "L") some_int64);
  group "nativeint" (sweep "%nd" (integers "n") (fun () -> Int64.to_nativeint (some_int64 ())));
  group "float" (sweep "%f" [ "f"; "f"; "F"; "e"; "E"; "g"; "G"; "h"; "H" ] some_float);
  group "string" (sweep "%s" [ "s"; "S" ] (fun () -> pick [ ""; "-1"; "a\"\n\200"; "0xff" ]));
  group "stars" stars;
  group "string_of" (fun log ->
      for _ = 1 to 2000 do
        log (string_of_int (some_int ()));
        log (string_of_float (some_float ()))
      done)

let () =
  let partial = Printf.printf "nothing yet %d %s\n" 1 in
  print_endline "first";
  partial "once";
  partial "twice";
  Printf.printf "%d%d%d%d%d%d%d%d%d%d%d%s\n" 1 2 3 4 5 6 7 8 9 10 11 "!";
  Printf.printf "%c %C %a %t %(%d%s%) %{%d%a%}%!\n" 'a' '\n' output_string "b"
    (fun out -> output_char out 'c')
    "<%x|%5s>" 255 "d" "%u%a";
  Printf.printf "@[<hov %d>@ @;<1 2>@{<t>@}@]@.@@ %% %@\n" 2;
  Printf.ksprintf print_endline ("%s" ^^ "=%a") "x" (fun () -> string_of_int) 3;
  Printf.ikfprintf print_endline "ignored" "%d %(%s%) %a" 1 "%s" "x" (fun _ _ -> exit 1) ();
  print_endline (attempt (fun () -> Printf.sprintf "%_d"))
