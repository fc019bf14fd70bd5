let f x = match x with Some (exception Exit) -> 0 | _ -> 1
