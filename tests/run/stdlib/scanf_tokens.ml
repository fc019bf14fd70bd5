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

let sweep pieces conversions model show log =
  for _ = 1 to 2500 do
    let width = pick [ ""; ""; ""; "1"; "3"; "6" ] in
    let text = "%" ^ width ^ pick conversions ^ "%n%l%N" in
    let input = several 6 (fun () -> pick pieces) in
    let receive x chars lines tokens = Printf.sprintf "%s %d %d %d" (show x) chars lines tokens in
    let scan () = Scanf.sscanf input (Scanf.format_from_string text model) receive in
    log (text ^ " on [" ^ input ^ "] " ^ attempt scan)
  done

let digits = [ "0"; "1"; "79"; "_"; "-"; "+"; "0x"; "0o"; "0b"; "aF"; "\n"; "4611686018427387904" ]
let decimals = [ "0"; "1"; "25"; "25"; "."; "."; "_"; "-"; "e"; "E+"; " " ]
let hexadecimals = [ "0x"; "0x"; "0X1"; "a"; "8"; "."; "p"; "-"; "_"; "nan"; "Infinity"; "z" ]
let escapes = [ "a"; " "; "\\n"; "\\"; "\\065"; "\\x4a"; "\\999"; "\\\n  "; "\\\r\n"; "\\q"; "\\ " ]
let words = [ "ab"; "c"; " "; "\n"; ":"; "12"; "\t" ]
let float = Printf.sprintf "%h"

let () =
  group "int" (sweep digits [ "d"; "i"; "u"; "x"; "o" ] "%d%n%l%N" string_of_int);
  group "int32" (sweep digits [ "ld"; "li"; "lu"; "lX" ] "%ld%n%l%N" Int32.to_string);
  group "float" (sweep decimals [ "f"; ".1f"; "F"; ".1F"; "e" ] "%f%n%l%N" float);
  group "hexadecimal" (sweep hexadecimals [ "h"; ".1h"; "F" ] "%f%n%l%N" float);
  group "string"
    (sweep words [ "s"; "s@:"; "s@\n"; "s "; "s\n"; "[a-c]"; "[^:]@:"; "[a-z]@ " ]
       "%s%n%l%N" Fun.id);
  group "quoted" (sweep ([ "\""; "\""; "\""; "\"a" ] @ escapes) [ "S" ] "%s%n%l%N" Fun.id);
  group "char" (sweep ([ "'"; "'"; "'"; "'a" ] @ escapes) [ "C"; "c" ] "%c%n%l%N" Char.escaped);
  group "bool" (sweep [ "true"; "false"; "t"; "f"; " " ] [ "B" ] "%B%n%l%N" string_of_bool)

let () =
  let show = Printf.printf "%s\n" in
  let reader source = Scanf.bscanf source " %d" succ in
  show (Scanf.sscanf "1 2 3 x" "%r%_r%r %_c%!" reader reader reader (Printf.sprintf "%d %d"));
  show (Scanf.sscanf "\"%2d\"1234" "%(%d%)" (fun format n -> Printf.sprintf format n));
  show (Scanf.sscanf "\"%x\"ff" "%_(%d%)" string_of_int);
  show (Option.value (Scanf.sscanf_opt "x" "%d" string_of_int) ~default:"none");
  show (Scanf.unescaped "a\\tb\\065");
  show (attempt (fun () -> Scanf.sscanf "1" "%-2d" string_of_int));
  show (attempt (fun () -> Scanf.sscanf_format "%d" "%d" string_of_format));
  show (attempt (fun () -> Scanf.sscanf_format "\"%i\"" "%d" string_of_format));
  let path = Filename.temp_file "scanf" ".txt" in
  Out_channel.with_open_text path (fun out ->
      for i = 1 to 3000 do
        Printf.fprintf out "%d\n" i
      done);
  let source = Scanf.Scanning.open_in path and sum = ref 0 in
  while not (Scanf.Scanning.end_of_input source) do
    Scanf.bscanf source "%d\n" (fun n -> sum := !sum + n)
  done;
  Scanf.bscanf source "%l%n%N" (Printf.printf "%d: %d lines, %d chars, %d tokens\n" !sum);
  Sys.remove path
