include struct type t = A let a = A end
type t = B
