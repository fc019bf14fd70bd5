let pair = Pair 1 2
