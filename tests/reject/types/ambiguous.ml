type (_, _) eq = Refl : ('a, 'a) eq
let f (type a) (e : (a, int) eq) (x : a) = match e with Refl -> if true then x else 0
