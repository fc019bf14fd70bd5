type t = list int
