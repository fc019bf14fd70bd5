(* flags: -I +str str.cmxa *)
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

let rec expression depth =
  let atom () =
    if depth > 0 && below 4 = 0 then "\\(" ^ expression (depth - 1) ^ "\\)"
    else
      pick
        [ "a"; "a"; "b"; "B"; " "; "."; "[ab]"; "[^a]"; "[]a-c-]"; "^"; "$"; "\\b"; "\\1"; "\233" ]
  in
  let item () =
    let atom = atom () in
    atom ^ pick [ ""; ""; ""; ""; "*"; "+"; "?" ]
  in
  let first = several 3 item in
  if depth > 0 && below 4 = 0 then first ^ "\\|" ^ expression (depth - 1) else first

let groups text =
  let group n = attempt (fun () -> Str.matched_group n text) in
  String.concat "," (string_of_int (Str.match_beginning ()) :: List.init 3 group)

let piece = function Str.Text text -> "T" ^ text | Str.Delim text -> "D" ^ text

let uses regexp text start =
  let matching test () = if test regexp text start then groups text else "no" in
  let searching search = matching (fun regexp text start -> search regexp text start >= 0) in
  [
    matching Str.string_match;
    matching Str.string_partial_match;
    searching Str.search_forward;
    searching Str.search_backward;
    (fun () -> Str.global_replace regexp "<\\0\\\\\\n>" text);
    (fun () -> Str.replace_first regexp "\\1" text);
    (fun () -> String.concat "|" (Str.bounded_split regexp text start));
    (fun () -> String.concat "|" (Str.bounded_split_delim regexp text start));
    (fun () -> String.concat "|" (List.map piece (Str.bounded_full_split regexp text start)));
  ]

let sweep compile source log =
  for _ = 1 to 3000 do
    let source = source () in
    let text = several 8 (fun () -> pick [ "a"; "a"; "b"; "A"; " "; "\n"; "\201"; "*" ]) in
    let start = below 3 in
    let case = Printf.sprintf "/%s/ on [%s] at %d: " source text start in
    match compile source with
    | regexp -> List.iter (fun use -> log (case ^ attempt use)) (uses regexp text start)
    | exception Failure message -> log (case ^ message)
  done

let () =
  group "exact" (sweep Str.regexp (fun () -> expression 2));
  group "caseless" (sweep Str.regexp_case_fold (fun () -> expression 2));
  let fragment () = pick [ "a"; "*"; "+"; "["; "]"; "^"; "-"; "\\"; "\\("; "\\)"; "\\|" ] in
  group "malformed" (sweep Str.regexp (fun () -> several 4 fragment));
  print_endline (Str.quote "a.b*[c]^$\\+?(|)");
  let long = String.init 1_000_000 (fun i -> "ab".[i land 1]) in
  Printf.printf "%B\n" (Str.string_match (Str.regexp "\\(a\\|b\\)*$") long 0)
