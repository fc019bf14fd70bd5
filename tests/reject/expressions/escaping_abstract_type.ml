let f cell = fun (type a) (x : a) -> cell := x
