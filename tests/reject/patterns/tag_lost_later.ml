let f x = ignore (match x with `A | `B -> 1); (x : [ `A ])
