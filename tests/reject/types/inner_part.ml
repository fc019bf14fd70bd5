let f (x : (int * string) list) : (int * bool) list = x
