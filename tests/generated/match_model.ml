(* Random matches, and the naive matcher that their compiled code is compared with. *)

type exn += Constant | Other | Carrier of int | Wrap of exn
exception Same = Constant

type t =
  | A
  | B
  | C
  | Int of int
  | Char of char
  | String of string
  | Float of float
  | Int64 of int64
  | Flag of bool * t
  | Two of t * t
  | Record of { left : t; mutable right : t }
  | Tuple of (t * t)
  | Array of t array
  | List of t list
  | Tag of [ `X | `Y | `Z | `V of t | `W of t ]
  | Extension of exn
  | Delayed of t Lazy.t

exception Holds of t
exception Also_holds = Holds
exception Pair of t * t

let all_constructors =
  "(A | B | C | Int _ | Char _ | String _ | Float _ | Int64 _ | Flag ((true | false), _) | Two _ \
   | Record _ | Tuple _ | Array _ | List ([] | _ :: _) | Tag (`X | `Y | `Z | `V _ | `W _) \
   | Extension _ | Delayed _)"

(* A pattern with holes, written [@]. *)
type head = { text : string; arity : int; make : t list -> t; split : t -> t list option }

let literal text value =
  let split other = if other = value then Some [] else None in
  { text; arity = 0; make = (fun _ -> value); split }

let unary text make split = { text; arity = 1; make = (fun parts -> make (List.hd parts)); split }

let binary text make split =
  { text; arity = 2; make = (fun parts -> make (List.hd parts) (List.nth parts 1)); split }

let range low high =
  let make _ = Char (Char.chr (Dice.between (Char.code low) (Char.code high))) in
  let split = function Char c when low <= c && c <= high -> Some [] | _ -> None in
  { text = Printf.sprintf "Char (%C .. %C)" low high; arity = 0; make; split }

let literals show inject = List.map (fun value -> literal (show value) (inject value))

let integers =
  [ min_int; min_int + 1; -1000; -1; 0; 1; 2; 3; 4; 5; 6; 8; 9; 300; 301; 1 lsl 61; max_int ]
  |> literals (Printf.sprintf "Int (%d)") (fun n -> Int n)

let characters =
  [ range 'a' 'z'; range 'k' 'p'; range '0' '9'; range '\000' '\031'; range '\128' '\255' ]
  @ literals (Printf.sprintf "Char %C") (fun c -> Char c) [ 'a'; 'b'; 'm'; '_'; '\000'; '\255' ]

let boxed_literals =
  literals (Printf.sprintf "String %S") (fun s -> String s) [ ""; "a"; "ab"; "abcdefgh"; "a\000" ]
  @ literals (Printf.sprintf "Float (%F)") (fun x -> Float x) [ -1.; 0.; 0.5; 1.; 2.; 1e9 ]
  @ literals (Printf.sprintf "Int64 (%LdL)") (fun n -> Int64 n) [ -7L; 0L; 1L; 2L; 3L; 99L ]

let constants = [ literal "A" A; literal "B" B; literal "C" C ]

let blocks =
  [
    binary "Two (@, @)" (fun a b -> Two (a, b)) (function Two (a, b) -> Some [ a; b ] | _ -> None);
    binary "Tuple (@, @)"
      (fun a b -> Tuple (a, b))
      (function Tuple (a, b) -> Some [ a; b ] | _ -> None);
    binary "Record { left = @; right = @ }"
      (fun left right -> Record { left; right })
      (function Record r -> Some [ r.left; r.right ] | _ -> None);
    unary "Flag (true, @)"
      (fun a -> Flag (true, a))
      (function Flag (true, a) -> Some [ a ] | _ -> None);
    unary "Flag (false, @)"
      (fun a -> Flag (false, a))
      (function Flag (false, a) -> Some [ a ] | _ -> None);
    unary "Delayed (lazy @)"
      (fun a -> Delayed (lazy (Sys.opaque_identity a)))
      (function Delayed a -> Some [ Lazy.force a ] | _ -> None);
  ]

let sequences =
  let of_length opening closing make view length =
    let holes = String.concat "; " (List.init length (fun _ -> "@")) in
    let split value = if List.length (view value) = length then Some (view value) else None in
    { text = opening ^ holes ^ closing; arity = length; make; split }
  in
  let array = function Array items -> Array.to_list items | _ -> [] in
  let list = function List items -> items | _ -> [] in
  [ literal "Array [||]" (Array [||]); literal "List []" (List []) ]
  @ List.map (of_length "Array [|" "|]" (fun items -> Array (Array.of_list items)) array) [ 1; 2 ]
  @ List.map (of_length "List [" "]" (fun items -> List items) list) [ 1; 2; 3 ]

let tags =
  [
    literal "Tag `X" (Tag `X);
    literal "Tag `Y" (Tag `Y);
    literal "Tag `Z" (Tag `Z);
    unary "Tag (`V @)" (fun a -> Tag (`V a)) (function Tag (`V a) -> Some [ a ] | _ -> None);
    unary "Tag (`W @)" (fun a -> Tag (`W a)) (function Tag (`W a) -> Some [ a ] | _ -> None);
  ]

let extensions =
  let holds text =
    unary text
      (fun a -> Extension (Holds a))
      (function Extension (Holds a) -> Some [ a ] | _ -> None)
  in
  [
    literal "Extension Constant" (Extension Constant);
    literal "Extension Same" (Extension Constant);
    literal "Extension Other" (Extension Other);
    literal "Extension (Carrier 1)" (Extension (Carrier 1));
    literal "Extension (Wrap Other)" (Extension (Wrap Other));
    holds "Extension (Holds @)";
    holds "Extension (Also_holds @)";
    binary "Extension (Pair (@, @))"
      (fun a b -> Extension (Pair (a, b)))
      (function Extension (Pair (a, b)) -> Some [ a; b ] | _ -> None);
  ]

let families =
  [ constants; blocks; integers; characters; boxed_literals; sequences; tags; extensions ]

type pattern =
  | Any
  | Every_constructor
  | Alias of pattern * string
  | Or of pattern * pattern
  | Head of head * pattern list
  | Columns of pattern list

type clause = { pattern : pattern; variables : string list; guarded : bool }
type problem = { columns : int; heads : head list; clauses : clause list }

(* Shares the variables out among [count] patterns. *)
let share variables count make =
  let placed = List.map (fun name -> (Dice.below count, name)) variables in
  let at index = List.filter_map (fun (place, name) -> if place = index then Some name else None) in
  List.init count (fun index -> make (at index placed))

let rec random_pattern heads depth variables =
  let aliased pattern = List.fold_left (fun inner name -> Alias (inner, name)) pattern variables in
  let inner = random_pattern heads (depth - 1) in
  let head () =
    match Dice.pick heads with
    | { arity = 0; _ } as head -> aliased (Head (head, []))
    | head -> Head (head, share variables head.arity inner)
  in
  let either () =
    let left = random_pattern heads depth variables in
    Or (left, head ())
  in
  if depth = 0 then aliased Any
  else Dice.weighted [ (3, fun () -> aliased Any); (6, head); (2, either) ]

let random_problem seed =
  Dice.seed seed;
  let columns = Dice.between 1 4 in
  let heads = List.concat (List.init (Dice.between 1 3) (fun _ -> Dice.pick families)) in
  let row variables = Columns (share variables columns (random_pattern heads (Dice.between 1 3))) in
  let clause _ =
    let variables = List.init (Dice.below 3) (Printf.sprintf "x%d") in
    let first = row variables in
    let pattern = if Dice.one_in 6 then Or (first, row variables) else first in
    { pattern; variables; guarded = Dice.one_in 6 }
  in
  let clauses = List.init (Dice.between 1 (if Dice.one_in 8 then 40 else 10)) clause in
  let listed = Dice.below (columns + 1) in
  let last = Columns (List.init columns (fun i -> if i = listed then Every_constructor else Any)) in
  let closing = [ { pattern = last; variables = []; guarded = false } ] in
  { columns; heads; clauses = (if Dice.one_in 3 then clauses else clauses @ closing) }

(* The guards that were evaluated, latest first. *)
let guards : (int * t list) list ref = ref []
let guard_bits = ref 0

let guard index values =
  guards := (index, values) :: !guards;
  (!guard_bits lsr (index mod 30)) land 1 = 1

let rec matches pattern values =
  let all patterns parts =
    let add found pattern part =
      Option.bind found (fun bound -> Option.map (( @ ) bound) (matches pattern [ part ]))
    in
    List.fold_left2 add (Some []) patterns parts
  in
  match pattern with
  | Any | Every_constructor -> Some []
  | Alias (inner, name) -> Option.map (List.cons (name, List.hd values)) (matches inner values)
  | Or (left, right) -> (
      match matches left values with None -> matches right values | some -> some)
  | Head (head, patterns) -> Option.bind (head.split (List.hd values)) (all patterns)
  | Columns patterns -> all patterns values

let rec naive index clauses values =
  match clauses with
  | [] -> (-1, [])
  | { pattern; variables; guarded } :: rest -> (
      let select bound = List.map (fun name -> List.assoc name bound) variables in
      match Option.map select (matches pattern values) with
      | Some bound when (not guarded) || guard index bound -> (index, bound)
      | _ -> naive (index + 1) rest values)

let rec random_value heads depth =
  let head = Dice.pick (if Dice.one_in 8 then Dice.pick families else heads) in
  if depth = 0 && head.arity > 0 then Dice.pick [ A; Int 7; Int (-2); Float nan; Char '{' ]
  else head.make (List.init head.arity (fun _ -> random_value heads (depth - 1)))

(* Values that mostly fit the pattern. *)
let rec near heads pattern =
  match pattern with
  | Columns patterns -> List.concat_map (near heads) patterns
  | Alias (inner, _) -> near heads inner
  | Or (left, right) -> near heads (Dice.pick [ left; right ])
  | Head (head, patterns) when not (Dice.one_in 8) ->
      [ head.make (List.concat_map (near heads) patterns) ]
  | _ -> [ random_value heads (Dice.below 3) ]

let observe matcher values =
  guards := [];
  let result = try matcher values with Match_failure _ -> (-1, []) in
  result :: !guards

let verify seed compiled =
  let { heads; clauses; _ } = random_problem seed in
  let same (i, left) (j, right) = i = j && List.equal ( == ) left right in
  let agrees _ =
    let values = near heads (Dice.pick clauses).pattern in
    guard_bits := Dice.below (1 lsl 30);
    let found = observe compiled values in
    List.equal same found (observe (naive 0 clauses) values)
  in
  if not (List.for_all agrees (List.init 300 Fun.id)) then (
    Printf.printf "the match of seed %d is compiled wrongly\n" seed;
    exit 1)
