type _ term =
  | Int : int -> int term
  | Is_zero : int term -> bool term
  | Pair : 'a term * 'b term -> ('a * 'b) term
  | If : bool term * 'a term * 'a term -> 'a term

let rec eval : type a. a term -> a = function
  | Int n -> n
  | Is_zero t -> eval t = 0
  | Pair (a, b) -> (eval a, eval b)
  | If (test, yes, no) -> eval (if eval test then yes else no)

type (_, _) equal = Refl : ('a, 'a) equal

let cast (type a b) (Refl : (a, b) equal) (x : a) : b = x
let compose : type a b c. (a, b) equal -> (b, c) equal -> (a, c) equal = fun Refl Refl -> Refl
let absurd : (int, string) equal -> 'a = function _ -> .

type showable = Show : 'a * ('a -> string) -> showable

let show packed = let (Show (x, print)) = packed in print x
let named = function Show (type a) ((x, print) : a * (a -> string)) -> print (x : a)

type _ kind = Number : int kind | Text : string kind

let add : type a. a kind * a kind * a -> a = function
  | Number, Number, n -> n + 1
  | Text, Text, s -> s ^ "1"

let only_number (Number : int kind) = ()
let either : type a. a kind -> unit = function Number | Text -> ()

type empty = |

let unwrap : (int, empty) result -> int = function Ok n -> n | Error _ -> .
let inside : (int * empty) option -> unit = function None -> ()

open struct
  type _ Effect.t += Ask : int Effect.t | Tell : string -> unit Effect.t
end

let handle f =
  match f () with
  | result -> Some result
  | exception Not_found -> None
  | effect Ask, k -> Effect.Deep.continue k 1
  | effect Tell _, k -> Effect.Deep.continue k ()

let printer = Printf.sprintf "%d %*s %.2f %a%!"
let nested : _ format6 = "%(%d%s%) %{%c%} %_d @[<hov %d>%r@]"

let through_annotation (type a) (Refl : (a, int) equal) (x : a) : a = max x x
let coerced (type a) x (Refl : (a, [ `A ]) equal) = (x : a :> [ `A | `B ])
let named_by_equation : type a. a term -> unit = function
  | Pair (type l r) ((_, _) : l term * r term) -> ()
  | _ -> ()

(* A parameter whose type is learnt inside the case is not made ambiguous by later uses. *)
type _ number = Whole : int number

let with_successor (type a) (number : a number) x : a * a = match number with Whole -> x, x + 1
