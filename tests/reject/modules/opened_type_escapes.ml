open struct type t = A end
let a = A
