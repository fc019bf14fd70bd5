let f (x : unit) = x.contents
