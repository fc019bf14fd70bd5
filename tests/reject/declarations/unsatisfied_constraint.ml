type 'a numeric = 'a constraint 'a = int
and t = Wrap of string numeric
