class ['a] c (x : 'a) = object method x = x method ints = new c 1 method texts = new c "" end
