(* The types of generated programs. *)

type t =
  | Unit
  | Bool
  | Int
  | Int32
  | Int64
  | Float
  | String
  | Point
  | Cell
  | Tree
  | Pair of t * t
  | Option of t
  | List of t
  | Array of t
  | Ref of t
  | Arrow of t * t

(* A type without functions. Only these are stored in mutable places, so every program ends. *)
let rec random_data depth =
  let inner () = random_data (depth - 1) in
  let pair () =
    let first = inner () in
    Pair (first, inner ())
  in
  if depth = 0 || Dice.below 5 < 3 then
    Dice.pick
      [ Int; Int; Int; Int; Float; Float; Float; Bool; Int32; Int64; String; Point; Cell; Tree ]
  else
    Dice.weighted
      [
        (3, pair);
        (2, fun () -> Option (inner ()));
        (2, fun () -> List (inner ()));
        (2, fun () -> Array (inner ()));
        (3, fun () -> Ref (inner ()));
      ]

let rec random depth =
  if depth > 0 && Dice.one_in 4 then
    let parameter = random (depth - 1) in
    Arrow (parameter, random (depth - 1))
  else random_data depth

let rec show = function
  | Unit -> "unit"
  | Bool -> "bool"
  | Int -> "int"
  | Int32 -> "int32"
  | Int64 -> "int64"
  | Float -> "float"
  | String -> "string"
  | Point -> "point"
  | Cell -> "cell"
  | Tree -> "tree"
  | Pair (a, b) -> Printf.sprintf "(%s * %s)" (show a) (show b)
  | Option a -> show a ^ " option"
  | List a -> show a ^ " list"
  | Array a -> show a ^ " array"
  | Ref a -> show a ^ " ref"
  | Arrow (a, b) -> Printf.sprintf "(%s -> %s)" (show a) (show b)

(* The function that folds a value into the checksum. *)
let rec observer = function
  | Unit | Arrow _ -> "ignore"
  | Pair (a, b) -> Printf.sprintf "(fun (a, b) -> %s a; %s b)" (observer a) (observer b)
  | Option a -> Printf.sprintf "(Option.iter %s)" (observer a)
  | List a -> Printf.sprintf "(List.iter %s)" (observer a)
  | Array a -> Printf.sprintf "(Array.iter %s)" (observer a)
  | Ref a -> Printf.sprintf "(fun r -> %s !r)" (observer a)
  | simple -> "see_" ^ show simple

let rec witness = function
  | Int -> Some "Is_int"
  | Float -> Some "Is_float"
  | Int64 -> Some "Is_int64"
  | Pair (a, b) -> (
      match (witness a, witness b) with
      | Some a, Some b -> Some (Printf.sprintf "(Is_pair (%s, %s))" a b)
      | _ -> None)
  | _ -> None
