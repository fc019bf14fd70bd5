class c : object end = object method m = 1 end
