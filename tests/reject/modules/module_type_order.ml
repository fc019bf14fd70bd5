module M : sig module type S = sig val a : int val b : int end end = struct
  module type S = sig val b : int val a : int end
end
