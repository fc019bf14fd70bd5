class virtual a = object method virtual m : int end
class b = object inherit a end
