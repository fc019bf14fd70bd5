let f : int -> int = fun x y -> x + y
