module type S = sig
  module M : sig type t end
  module N = M
end with type M.t := int
