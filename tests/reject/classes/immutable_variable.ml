class c = object val x = 0 method set = x <- 1 end
