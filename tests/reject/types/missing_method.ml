let f (x : < a : int >) : < a : int; b : int > = x
