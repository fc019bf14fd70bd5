type t = { a : int; b : int; c : int }
let x = { b = 1 }
