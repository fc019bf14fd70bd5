(* What the generated programs use. Each folds all that it computes into one checksum. *)

exception Stop of int
exception Real of float

type point = { x : float; mutable y : float }
type cell = { id : int; mutable count : int; mutable weight : float }
type tree = Leaf | Tip of float | Node of tree * int * tree

type _ witness =
  | Is_int : int witness
  | Is_float : float witness
  | Is_int64 : int64 witness
  | Is_pair : 'a witness * 'b witness -> ('a * 'b) witness

type packed = Pack : 'a witness * 'a -> packed

let checksum = ref 0
let see_int n = checksum := (!checksum * 31) + n
let see_bool b = see_int (Bool.to_int b)
let see_int32 n = see_int (Int32.to_int n)
let see_int64 n = see_int (Int64.to_int n + Int64.to_int (Int64.shift_right n 63))
let see_float x = if Float.is_nan x then see_int 7 else see_int64 (Int64.bits_of_float x)
let see_string = String.iter (fun c -> see_int (Char.code c))
let see_point p = List.iter see_float [ p.x; p.y ]

let see_cell c =
  see_int (c.id + (3 * c.count));
  see_float c.weight

let rec see_tree = function
  | Leaf -> see_int 1
  | Tip x -> see_float x
  | Node (left, n, right) ->
      see_tree left;
      see_int n;
      see_tree right

let rec add : type a. a witness -> a -> a -> a =
 fun witness a b ->
  match witness with
  | Is_int -> a + b
  | Is_float -> a +. b
  | Is_int64 -> Int64.add a b
  | Is_pair (first, second) -> (add first (fst a) (fst b), add second (snd a) (snd b))

let rec to_float : type a. a witness -> a -> float =
 fun witness value ->
  match (witness, value) with
  | Is_int, n -> float n
  | Is_float, x -> x
  | Is_int64, n -> Int64.to_float n
  | Is_pair (first, second), (a, b) -> to_float first a -. to_float second b

let some_fuel () = Sys.opaque_identity 2

type _ Effect.t += Yield : int -> int Effect.t

(* These keep values small, and conversions defined. *)
let short text = if String.length text > 20 then String.sub text 3 9 else text
let few items = List.filteri (fun index _ -> index < 6) items
let rec depth = function Node (left, _, right) -> 1 + max (depth left) (depth right) | _ -> 0
let shallow tree = if depth tree > 4 then Leaf else tree
let round x = if Float.abs x < 1e15 then truncate x else 0

let run seed program =
  checksum := 0;
  let outcome =
    match program () with
    | () -> "returns"
    | exception Stop n -> Printf.sprintf "stops at %d" n
    | exception Real x ->
        see_float x;
        "stops at a float"
    | exception error -> Printexc.to_string error
  in
  Printf.printf "%d: %s, %d\n" seed outcome !checksum
