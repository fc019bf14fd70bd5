class c = object method private m = 1 end

let _ = (new c)#m
