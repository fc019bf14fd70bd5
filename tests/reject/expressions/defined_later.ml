let even n = n = 0 || odd (n - 1)
let odd n = not (even n)
