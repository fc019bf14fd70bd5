type flat = { x : int; y : int }
type deep = { x : int; y : int; z : int }
type 'a tagged = { tag : string; value : 'a }
type mapper = { map : 'a. 'a list -> 'a list }
type shape = Circle of { mutable radius : float; name : string } | Dot
type counter = { mutable hits : int [@atomic] }

let by_fields = { x = 1; y = 2 }
let by_recency p = p.x
let by_annotation (p : flat) = p.x
let by_pattern { x; z; _ } = x + z
let by_base (p : flat) = { p with y = 0 }
let retyped t = { t with value = 1 }
let kept t = { t with tag = "" }
let reverse = { map = List.rev }
let both { map } = (map [ 1 ], map [ "a" ])

let grow = function
  | Circle c -> c.radius <- c.radius +. 1.; Circle { c with name = "grown" }
  | Dot -> Dot

let location counter = [%atomic.loc counter.hits]

module Hidden = struct
  type t = { left : int; right : int }
  type color = Red | Green
end

let qualified = { Hidden.left = 1; right = 2 }
let out_of_scope : Hidden.color list = [ Red; Green ]
let opened Hidden.{ left; right } = left + right
let immutable : _ iarray = [| 1; 2 |]
let unboxed : floatarray = [| 1.; 0x1p-2 |]
let first (a : _ iarray) = match a with [| x; _ |] -> Some x | _ -> None
