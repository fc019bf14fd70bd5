let rec x = 1 + x
