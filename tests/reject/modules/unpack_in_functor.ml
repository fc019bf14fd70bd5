module type S = sig type t end
let packed = (module struct type t = int end : S)
module F (_ : sig end) = (val packed)
