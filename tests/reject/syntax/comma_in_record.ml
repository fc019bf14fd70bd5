type point = { x : int, y : int }
