type t = A
let x = A
module M = struct type t = B let y : t = x end
