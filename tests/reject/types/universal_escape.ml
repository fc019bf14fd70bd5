let f (x : < m : 'a. 'a -> 'a >) : < m : 'a. 'a -> 'b > = x
