type +'a outer = Outer of 'a inner
and 'a inner = { mutable cell : 'a }
