type 'a iso = Iso : ('a -> 'b) * ('b -> 'a) -> 'a iso
let iso = Iso (Fun.id, Fun.id)
let cast : 'a 'b. 'a -> 'b = fun x -> match iso with Iso (g, h) -> h (g x)
