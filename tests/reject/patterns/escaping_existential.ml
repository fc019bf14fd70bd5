type t = Any : 'a -> t
let f (Any x) = x
