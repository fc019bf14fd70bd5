type t = { a : int }
type u = { b : int }
let x = { a = 1; b = 2 }
