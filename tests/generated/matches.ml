(* [matches FIRST COUNT] writes a program that checks the matches of those seeds. *)

open Match_model

let rec show = function
  | Any -> "_"
  | Every_constructor -> all_constructors
  | Alias (Any, name) -> name
  | Alias (inner, name) -> Printf.sprintf "(%s as %s)" (show inner) name
  | Or (left, right) -> Printf.sprintf "(%s | %s)" (show left) (show right)
  | Columns patterns -> "(" ^ String.concat ", " (List.map show patterns) ^ ")"
  | Head (head, patterns) ->
      let pieces = String.split_on_char '@' head.text in
      let filled = List.map2 ( ^ ) ("" :: List.map show patterns) pieces in
      "(" ^ String.concat "" filled ^ ")"

let print_clause index { pattern; variables; guarded } =
  let bound = "[" ^ String.concat "; " variables ^ "]" in
  let condition = if guarded then Printf.sprintf " when guard %d %s" index bound else "" in
  Printf.printf "  | %s%s -> (%d, %s)\n" (show pattern) condition index bound

let print_match seed =
  let { columns; clauses; _ } = random_problem seed in
  let column index = Printf.sprintf "(List.nth values %d : t)" index in
  Printf.printf "let () = verify %d @@ fun values ->\n" seed;
  Printf.printf "  match %s with\n" (String.concat ", " (List.init columns column));
  List.iteri print_clause clauses

let () =
  let first = int_of_string Sys.argv.(1) and count = int_of_string Sys.argv.(2) in
  print_endline "open Match_model";
  List.iter print_match (List.init count (( + ) first));
  Printf.printf "let () = print_endline \"%d matches agree\"\n" count
