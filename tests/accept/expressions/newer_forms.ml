(* Labelled tuples, immutable arrays and atomic fields. *)
let corner = ~x:1, ~y:2, "name"
let reordered () = match corner with ~y, name, ~x -> String.length name + x - y
let partial (point : x:int * y:int * string) = match point with ~y, .. -> y
let widened = ((~tag:`A, 1) :> tag:[ `A | `B ] * int)

let frozen : _ list iarray = [| [] |]
let first (items : _ iarray) = match items with [| only |] -> Some only | _ -> None
let covariant (tags : [ `A ] iarray) = (tags :> [ `A | `B ] iarray)

type counter = { mutable count : int; [@atomic] name : string }

let place counter = [%atomic.loc counter.count]
let name { count = _; name } = name

type +-'a phantom

(* Meeting the constraint of an abbreviation makes nothing ambiguous. *)
type apple = Apple
type _ fruit = Is_apple : apple fruit
type ('result, 'self) eater = < eat : apple -> 'result ; .. > as 'self

let feed : type a b. a fruit -> (b, _) eater -> a -> b =
 fun Is_apple eater fruit -> eater#eat fruit

let nested = function Some Some ~x, ~y -> x + y | _ -> 0

(* An alias has the type of every annotation below it. *)
let aliased = function ((`A : [ `A | `B ]) : _) as tag -> tag | `B -> `B

(* Nor does a coercion make its target ambiguous. *)
let picked (type a) (Is_apple : a fruit) = (`Picked Apple :> [ `Picked of a | `Left ])
