class [+'a] c = object method put (_ : 'a) = () end
