type _ t = Int : int t
let f (type a) (w : a t) (x : a) =
  match w with Int -> if true then x else 0
