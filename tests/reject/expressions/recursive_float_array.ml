let rec a = [| x |] and x = 1.
