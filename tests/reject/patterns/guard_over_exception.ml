let f g = match g () with true | (exception Exit) when g () -> 0 | _ -> 1
