type t = int list
let f (x : t) : string list = x
