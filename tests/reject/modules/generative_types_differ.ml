module Fresh () : sig type t val v : t end = struct type t = int let v = 0 end
module A = Fresh ()
module B = Fresh ()
let same = A.v = B.v
