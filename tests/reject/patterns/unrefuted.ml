type _ t = A : int t | B : int t | C : bool t
let f : int t -> int = function A -> 0 | _ -> .
