let f = fun 0 -> 1 | _ -> 2
