module type Ab = sig val a : int val b : string end
module type Ba = sig val b : string val a : int end
let cast (m : (module Ab)) : (module Ba) = m
