let f x = if x then print_int 1; else ()
