module type S = sig val x : int end
let y = S.x
