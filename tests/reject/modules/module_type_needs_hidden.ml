open struct type t end

module type S = sig val x : t end
