class a = object method m = 1 end
class b = object inherit a method! m = "one" end
