module type S = sig type t = int end
type p = (module S with type t = int)
