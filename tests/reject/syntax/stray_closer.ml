let x = succ 1)
