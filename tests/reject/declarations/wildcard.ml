type t = _ list
