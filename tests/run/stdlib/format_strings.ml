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

open CamlinternalFormat

let directive () =
  let parts =
    [
      [ ""; ""; ""; "-"; "0"; "+"; " "; "#"; "-0"; "+#" ];
      [ ""; ""; "3"; "12"; "*" ];
      [ ""; ""; ""; ".2"; ".*"; "."; ".-1" ];
      String.split_on_char ' '
        "d i u x X o ld Lx nu l n L N s S c C B b f F e g h a t r ! % @ , z [a-z] [^]0-9-] [%%%@]";
    ]
  in
  let text = String.concat "" (List.map pick parts) in
  (if below 4 = 0 && not (String.contains text '*') then "%_" else "%") ^ text

(* Which of several errors is reported is left open, so these directives are well formed. *)
let rec valid_directive () =
  let text = directive () in
  match fmt_ebb_of_string text with _ -> text | exception Failure _ -> valid_directive ()

let piece () =
  if below 3 = 0 then valid_directive ()
  else
    pick
      [ "x"; "word "; "@["; "@[<hov 2>"; "@[<%d>"; "@{<t>"; "@]"; "@}"; "@ "; "@,"; "@;"; "@;<1 2>";
        "@;< 3 >"; "@;<"; "@<4>"; "@<"; "@."; "@@"; "@%%"; "@?"; "@"; "@x"; "%(%d%s%)"; "%{%a%}";
        "%_(%r%)"; "%("; "%)"; "%}"; "%" ]

let describe text =
  let (Fmt_EBB format) = fmt_ebb_of_string text in
  string_of_fmt format ^ " " ^ Digest.(to_hex (string (Marshal.to_string format [ No_sharing ])))

let () =
  group "directives" (fun log ->
      for _ = 1 to 5000 do
        let text = directive () in
        log (text ^ " => " ^ attempt (fun () -> describe text))
      done);
  group "mixed" (fun log ->
      for _ = 1 to 3000 do
        let text = several 3 piece in
        log (text ^ " => " ^ attempt (fun () -> describe text))
      done);
  print_endline (attempt (fun () -> string_of_format (Scanf.format_from_string "%s" "%d")));
  let (CamlinternalFormatBasics.Format (format, _)) = format_of_string "@[<%d>%s%c%a%!@]\n" in
  make_printf (output_acc stdout) End_of_acc format 1 "two" '3' output_string "four"
