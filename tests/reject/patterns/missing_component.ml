let f (p : x:int * y:int * int) = let ~x, _ = p in x
