type t = Any : 'a -> t
let (Any x) = Any 1
