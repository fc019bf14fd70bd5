let f x = (x : [ `A | `B ] :> [ `A ])
