(* [programs FIRST COUNT] writes the random, well-typed programs of those seeds, as one file. *)

open Program_types
open Program_forms

let last_stamp = ref 0

let rec is_data = function
  | Arrow _ -> false
  | Pair (a, b) -> is_data a && is_data b
  | Option a | List a -> is_data a
  | _ -> true

(* The ways to get a value of type [ty] out of [text], which has type [from]. *)
let rec uses ty text arguments from =
  let deeper =
    match from with
    | Arrow (parameter, result) when List.length arguments < 9 ->
        let hole = Printf.sprintf " $%d" (List.length arguments + 1) in
        uses ty (text ^ hole) (arguments @ [ parameter ]) result
    | Ref contents -> uses ty ("!(" ^ text ^ ")") arguments contents
    | Pair (a, b) ->
        uses ty ("(fst (" ^ text ^ "))") arguments a @ uses ty ("(snd (" ^ text ^ "))") arguments b
    | _ -> []
  in
  if from = ty then call text arguments :: deeper else deeper

(* Favours the types of the variables in scope, so that they are used. *)
let related scope =
  let contents = function _, (Ref ty | Array ty | List ty | Option ty) -> ty | _, ty -> ty in
  match List.filter (fun ty -> is_data ty && ty <> Unit) (List.map contents scope) with
  | _ :: _ as known when Dice.one_in 2 -> Dice.pick known
  | _ -> random_data 1

let choose scope ty size =
  let available = List.concat_map (fun (name, from) -> uses ty name [] from) scope in
  let among weight forms = ((if forms = [] then 0 else weight), fun () -> Dice.pick forms) in
  if size <= 1 then
    Dice.weighted
      [ among 4 (List.filter (fun use -> use.holes = []) available); among 1 (literals ty) ]
  else
    let data = related scope in
    let other = random 2 in
    Dice.weighted
      [
        among 12 (List.filter (fun use -> use.holes <> [] || size < 4) available);
        among (if is_data ty then 2 else 8) (List.filter (fun it -> it.holes <> []) (literals ty));
        among (if size < 20 then 12 else 3) (operations ty data);
        among 3 (if is_data ty then projections ty data else []);
        among (if size < 6 then 0 else 8) (bindings ty other data);
        among (if size < 6 then 0 else 2) (recursions ty data);
        among 4 (choices ty data);
        among 3 [ call "$1; $2" [ Unit; ty ] ];
        among 1 [ call "$1 $2" [ Arrow (data, ty); data ] ];
      ]

let rec print_expression scope ty size =
  let { text; holes } = choose scope ty size in
  incr last_stamp;
  let stamp = !last_stamp in
  let name letter = Printf.sprintf "%c%d" letter stamp in
  let print_hole { ty; scope = bound } =
    let share = (size - 1) / List.length holes in
    let scope = List.map (fun (letter, ty) -> (name letter, ty)) bound @ scope in
    print_expression scope ty (Dice.between (share / 2) (min (size - 1) (share * 3 / 2) |> max 0))
  in
  let rec print_from index =
    if index < String.length text then
      match text.[index] with
      | '#' ->
          print_string (name text.[index + 1]);
          print_from (index + 2)
      | '$' ->
          print_hole (List.nth holes (Char.code text.[index + 1] - Char.code '1'));
          print_from (index + 2)
      | character ->
          print_char character;
          print_from (index + 1)
  in
  print_char '(';
  print_from 0;
  print_char ')'

let rec result = function Arrow (_, rest) when not (Dice.one_in 8) -> result rest | ty -> ty

(* A function of the module, which may call itself to a small depth. *)
let print_function scope name =
  let parameters = List.init (Dice.pick [ 1; 2; 2; 3; 4; 8 ]) (fun _ -> random 1) in
  let result = random 2 in
  let named = List.mapi (fun index ty -> (Printf.sprintf "p%d" index, ty)) parameters in
  let ty = List.fold_right (fun parameter rest -> Arrow (parameter, rest)) parameters result in
  let annotated (name, ty) = Printf.sprintf "(%s : %s)" name (show ty) in
  let header = String.concat " " (List.map annotated named) ^ " : " ^ show result in
  let attribute = Dice.pick [ ""; ""; "[@inline never]" ] in
  let is_recursive = Dice.one_in 2 in
  if is_recursive then (
    Printf.printf "let%s rec %s fuel %s =\n  if fuel = 0 then " attribute name header;
    print_expression (named @ scope) result 4;
    print_string " else ";
    let again = (Printf.sprintf "(%s (fuel - 1))" name, ty) in
    print_expression ((again :: again :: ("fuel", Int) :: named) @ scope) result 25)
  else (
    Printf.printf "let%s %s %s =\n  " attribute name header;
    print_expression (named @ scope) result (Dice.between 5 40));
  print_newline ();
  ((if is_recursive then Printf.sprintf "(%s (some_fuel ()))" name else name), ty) :: scope

(* Its inputs are opaque, so that not all of it can be computed at compile time. *)
let print_program seed =
  Dice.seed seed;
  last_stamp := 0;
  let names = List.init 3 (Printf.sprintf "function%d_%d" seed) in
  let functions = List.fold_left print_function [] names in
  Printf.printf "let () = run %d @@ fun () ->\n" seed;
  let define scope index =
    let is_input = index < 4 in
    let inputs = [ Int; Float; Ref Int; random_data 2 ] in
    let ty = if is_input then List.nth inputs index else result (snd (Dice.pick functions)) in
    let name = Printf.sprintf "top%d" index in
    Printf.printf "  let %s : %s = %s" name (show ty)
      (if is_input then "Sys.opaque_identity " else "");
    print_expression scope ty (if is_input then 1 else Dice.between 10 60);
    print_endline " in";
    (name, ty) :: scope
  in
  let scope = List.fold_left define functions (List.init 8 Fun.id) in
  List.iter (fun (name, ty) -> Printf.printf "  %s %s;\n" (observer ty) name) scope;
  print_expression scope Unit 40;
  print_newline ()

let () =
  let first = int_of_string Sys.argv.(1) and count = int_of_string Sys.argv.(2) in
  print_endline "open Program_prelude";
  List.iter print_program (List.init count (( + ) first))
