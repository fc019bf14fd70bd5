let f : 'a. 'a -> [> `X of 'a ] -> 'a = fun x -> function `Y -> x | `X x -> x
