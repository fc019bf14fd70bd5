module F (X : sig type t end) = struct exception Holds of X.t end
module M = F (struct type t = A end)
