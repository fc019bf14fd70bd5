class c = object val x = 0 val y = x end
