type t = { id : 'a. 'a -> 'a }
let x = { id = succ }
