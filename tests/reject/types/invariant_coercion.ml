let f (x : [ `A ] ref) = (x :> [ `A | `B ] ref)
