let f x = (match x with `A -> 1) + (match x with `B -> 2)
