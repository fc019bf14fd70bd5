let method = 1
