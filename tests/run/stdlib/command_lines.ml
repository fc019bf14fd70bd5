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

let names log =
  for _ = 1 to 2000 do
    let name = several 5 (fun () -> pick [ "/"; "."; "a"; "b'" ]) in
    let open Filename in
    let facts =
      [ name; basename name; dirname name; extension name; concat name "x"; quote name ]
    in
    let chopped = attempt (fun () -> chop_extension name) in
    log (String.concat " " (chopped :: string_of_bool (is_implicit name) :: facts))
  done

let options note =
  Arg.
    [
      ("-u", Unit (fun () -> note "unit"), " A flag");
      ("-i", Int (fun n -> note (string_of_int n)), "<n>  An integer");
      ("-f", Float (fun x -> note (string_of_float x)), "<a float>\tA float");
      ("-b", Bool (fun b -> note (string_of_bool b)), "");
      ("--string", String (fun s -> if s = "x" then raise (Bad "no x") else note s), "Text");
      ("-s", Symbol ([ "x"; "1" ], note), " A choice");
      ("-t", Tuple [ String note; Unit ignore; Int ignore ], " A pair");
      ("-r", Rest note, " The rest");
      ("-a", Rest_all (fun words -> note (Stdlib.String.concat "+" words)), " All the rest");
      ("-e", Expand (fun word -> [| "-u"; word |]), " More words");
    ]

let parses log =
  for _ = 1 to 2000 do
    let word _ =
      pick
        [ "-u"; "-i"; "-f"; "-b"; "--string"; "-s"; "-t"; "-r"; "-a"; "-e"; "1"; "1"; "x"; "true";
          "-i=2"; "-u=2"; "-t=2"; "-r=2"; "-e=x"; "-z=1"; "--help"; "-help=1"; "-"; "" ]
    in
    let words = ref (Array.append [| "prog" |] (Array.init (below 4) word)) and index = ref 0 in
    log (String.concat " " (Array.to_list !words));
    log
      (attempt (fun () ->
           Arg.parse_and_expand_argv_dynamic index words (ref (options log)) log "usage";
           "done"));
    log (string_of_int !index)
  done

let () =
  group "file names" names;
  group "parses" parses;
  List.iter
    (fun limit -> print_string (Arg.usage_string (Arg.align ~limit (options ignore)) "usage"))
    [ max_int; 8 ];
  let path = Filename.temp_file "words" "" in
  Arg.write_arg path [| "a b"; ""; "c\r" |];
  Array.iter (Printf.printf "%S\n") (Arg.read_arg path);
  Sys.remove path
