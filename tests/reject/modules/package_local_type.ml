module type S = sig type t end
let p : (module S with type t = _) = (module struct type t = A end)
