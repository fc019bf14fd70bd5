type t = private A of int
let x = A 1
