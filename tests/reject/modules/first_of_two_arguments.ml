module F (A : sig val a : int end) (B : sig end) = struct end
module M = F (Int) (Int)
