type t = Pair of int * int
let f p = Pair p
