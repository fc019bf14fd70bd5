let f = function (x, "a") | (1, x) -> 0
