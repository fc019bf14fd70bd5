type u = [ `A | `B of int ]
let bounds = function `A | `B _ -> 1
let both x = match x with `A -> x | `B _ -> `A
let rec cyclic = `A cyclic
let named = function #u -> 1
let widened = function #u as x -> x | `C -> `C
let between (x : [< u > `A ]) = x
let above (x : [> u ]) = x
let conjunction x =
  (match x with `A y -> y + 1), (match x with `A y -> y ^ ""), (match x with `A -> ())
let narrowed x = (match x with `A | `B | `C -> 1) + (match x with `B | `C | `D -> 2)
let coerced (x : [ `A ]) = (x :> u)
let guessed x = (x :> u)
let covariant (x : [ `A ] list) = (x :> u list)
let contravariant (f : u -> int) = (f :> [ `A ] -> int)

type 'a tree = [ `Leaf | `Node of 'a tree * 'a ]
type 'a same = [ `Leaf | `Node of 'a same * 'a ]
let unfolds (x : int tree) : int same = x
let rec depth = function `Leaf -> 0 | `Node (t, _) -> 1 + depth t
let deep (x : string tree) = depth x

type 'a constrained = [ `Loop of int constrained ] constraint 'a = int
type 'a twin = [ `Loop of int twin ] constraint 'a = int
let terminates (x : int constrained) : int twin = x

module Row : sig type t = private [> `A ] val x : t end = struct
  type t = [ `A | `B ]
  let x = `B
end
let is_a = match Row.x with `A -> true | _ -> false
let universal (x : < m : 'a. ([> `A ] as 'a) -> 'a >) = x#m `B

type 'a phantom = [ `Stop | `Go of 'a phantom ]
let lowered (x : int phantom) = (x :> string phantom)
let implicit_row : 'a. 'a -> [< `X of 'a | `Y ] -> 'a = fun x -> function `Y -> x | `X x -> x
