let f : 'a. 'a -> _ = fun x -> x
