type _ t = Fun : (int -> int) t
let f : type a. a t -> a = fun Fun x -> x
