let area r = 3.14 * r
