type _ t = A : int t | B : int t
let f (type a) (w : a t) (x : a) = match w with A | B -> x + 1
