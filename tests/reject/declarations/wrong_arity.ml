let f (x : (int, string) list) = x
