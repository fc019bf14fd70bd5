type ('a, 'b) t = 'a * 'b

let make x y = (x, y)
let fst (x, _) = x
let snd (_, y) = y
let swap (x, y) = (y, x)
let fold f (x, y) = f x y
let map f g (x, y) = (f x, g y)

let iter f g (x, y) =
  f x;
  g y

let map_fst f (x, y) = (f x, y)
let map_snd g (x, y) = (x, g y)
let equal equal_fst equal_snd a b = equal_fst (fst a) (fst b) && equal_snd (snd a) (snd b)

let compare compare_fst compare_snd a b =
  let order = compare_fst (fst a) (fst b) in
  if order = 0 then compare_snd (snd a) (snd b) else order
