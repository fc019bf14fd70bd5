type (_, _) eq = Refl : ('a, 'a) eq
module F (X : sig type 'a t end) = struct
  let cast (type a b) (Refl : (a X.t, b X.t) eq) (x : a) : b = x
end
