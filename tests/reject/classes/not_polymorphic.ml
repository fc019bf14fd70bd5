class c = object method m : 'a. 'a -> 'a = fun x -> x + 1 end
