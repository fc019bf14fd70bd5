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

open Format

let word () =
  pick [ ""; "a"; "bc"; "def"; "ghijk"; "a long piece of text"; "été"; "\xe2\x82"; "日本語です" ]

let small () = below 5

let common_step ppf =
  match below 16 with
  | 0 -> pick [ pp_open_box; pp_open_vbox; pp_open_hvbox; pp_open_hovbox ] ppf (small ())
  | 1 -> fprintf ppf (pick [ format_of_string "@["; "@[<h>"; "@[<hv 2>"; "@[<hov1>"; "@[<12>" ])
  | 2 | 3 -> pp_close_box ppf ()
  | 4 | 5 | 6 -> pp_print_space ppf ()
  | 7 -> pp_print_cut ppf ()
  | 8 ->
      let width = small () in
      pp_print_break ppf width (small () - 2)
  | 9 -> pp_print_char ppf '.'
  | _ -> pp_print_string ppf (word ())

let affixes () =
  let before = word () in
  let after = word () in
  (before, small (), after)

let rare_step ppf =
  let text = word () in
  match below 20 with
  | 0 -> pp_force_newline ppf ()
  | 1 -> pp_print_if_newline ppf ()
  | 2 -> pp_open_tbox ppf ()
  | 3 -> pp_close_tbox ppf ()
  | 4 -> pp_set_tab ppf ()
  | 5 -> pp_print_tbreak ppf (small ()) 1
  | 6 -> fprintf ppf "@{<%s>" text
  | 7 -> fprintf ppf "@}"
  | 8 ->
      let fits = affixes () in
      pp_print_custom_break ppf ~fits ~breaks:(affixes ())
  | 9 -> pp_print_as ppf (small ()) text
  | 10 -> pp_print_text ppf (several 6 (fun () -> pick [ " "; "\n"; "word"; "é" ]))
  | 11 -> fprintf ppf (pick [ format_of_string "@?"; "@."; "%!"; "@@@%%@a"; "@<9>x@<1>@ y" ])
  | 12 -> fprintf ppf "@<2>%s@<7>%a@<5>%(%d%)" text pp_print_string text "%dz" 4
  | 13 -> fprintf ppf "@[<%s %d>" (pick [ "v"; "hv"; "b" ]) 3
  | 14 -> pp_print_bytes ppf (Bytes.of_string text)
  | 15 -> pp_print_substring ~pos:0 ~len:(String.length text / 2) ppf text
  | 16 -> pp_set_max_boxes ppf (3 + small ())
  | 17 -> pp_set_tags ppf (below 4 > 0)
  | 18 -> fprintf ppf "%5S%c%-4d" text '\200' 12
  | _ -> if below 8 = 0 then pp_set_margin ppf (below 60) else pp_set_max_indent ppf (below 200)

let show = function
  | Output_string text -> "\"" ^ text ^ "\""
  | Output_spaces n -> "s" ^ string_of_int n
  | Output_indent n -> "i" ^ string_of_int n
  | Output_newline -> "n"
  | Output_flush -> "f"

let play ~rare ~between ppf =
  let margin = 10 + below 60 in
  pp_set_geometry ppf ~margin ~max_indent:(margin - 1 - below 7);
  for _ = 1 to below 80 do
    if below 100 < rare then rare_step ppf else common_step ppf;
    between ()
  done;
  pp_print_flush ppf ()

(* The bars show when each piece of output appears. *)
let symbolic ~rare log =
  for _ = 1 to 1500 do
    let items = make_symbolic_output_buffer () in
    let between () = add_symbolic_output_item items (Output_string "|") in
    play ~rare ~between (formatter_of_symbolic_output_buffer items);
    log (String.concat "" (List.map show (flush_symbolic_output_buffer items)))
  done

let buffered log =
  for _ = 1 to 1500 do
    log (asprintf "%t" (play ~rare:10 ~between:ignore))
  done

let reflowed log =
  for _ = 1 to 500 do
    let text = several 7 (fun () -> pick [ " "; " "; "\n"; "ab"; "c"; "@,"; "%%" ]) in
    let format = format_text (Scanf.format_from_string text "") in
    let items = make_symbolic_output_buffer () in
    fprintf (formatter_of_symbolic_output_buffer items) "%(%)@?" format;
    log (text ^ " => " ^ String.concat "" (List.map show (get_symbolic_output_buffer items)))
  done

let () =
  group "common" (symbolic ~rare:0);
  group "rare" (symbolic ~rare:25);
  group "buffer" buffered;
  group "format_text" reflowed

let () =
  let comma ppf () = fprintf ppf ",@ " in
  set_margin 30;
  printf "@[<hov 2>[%a]@]@." (pp_print_list ~pp_sep:comma pp_print_int) (List.init 25 succ);
  printf "%t@." (dprintf "@[<v>%s@,%a@]" "delayed" (pp_print_option pp_print_float) (Some 1.));
  print_endline (sprintf "@[<v 1>%a@,@<1>%t@]" (fun () -> string_of_int) 1 (fun () -> "two"));
  fprintf str_formatter "@[<v>x@,y";
  print_endline (flush_str_formatter ());
  Stdlib.print_string (attempt (fun () -> asprintf "@[<sideways>"));
  printf "@[<v>@,flushed at exit@,"
