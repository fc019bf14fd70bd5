let ( and+ ) x y = (x, y)
let ( let* ) (x : int) f = f (Obj.magic x)
let sum =
  let* a = 1
  and+ b = 2 in
  a + b
