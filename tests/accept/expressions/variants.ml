let closed = function `A -> 1 | `B n -> n
let with_default = function `A -> 1 | _ -> 2
let under_option = function Some `A -> 1 | None -> 2
let pairs = function `A, _ -> 1 | _, `B -> 2 | `C, `D -> 3 [@@warning "-8"]
let needs_both x = closed x + with_default x

type small = [ `A | `B of int ]
type large = [ small | `C ]

let narrow = function #small as x -> Some x | `C -> None
let rest = function `A -> `Done | (`B | `C) as other -> other
let widen x = (x : small :> large)
let identity_on_errors = function Ok n -> Ok (n + 1 > 0) | Error _ as e -> e
let fresh_list = function [] as l -> l | _ :: _ -> [ "other" ]
let rec depth = function `Leaf -> 0 | `Node (l, r) -> 1 + max (depth l) (depth r)
let area shape = shape#width *. shape#height
let forget (o : < x : int ; y : int >) = (o :> < x : int >)
let twice (o : < id : 'a. 'a -> 'a >) = (o#id 1, o#id "a")
let annotated = function (Ok _ : (int, _) result) as r -> r | Error 1 -> Error "" | _ -> Ok 0
