let f g = match g () with exception Exit -> 0
