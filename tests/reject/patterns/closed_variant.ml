let f = function `A -> 0 | `B -> 1
let x = f `C
