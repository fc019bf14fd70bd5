module type T = sig type t end
module Fix (F : T -> T) = struct
  module rec Point : (T with type t = F(Point).t) = F (Point)
end
module Same (X : T) = X
type t = Fix(Same).Point.t
