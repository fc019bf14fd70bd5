let total = (1 + 2
let next = 3
