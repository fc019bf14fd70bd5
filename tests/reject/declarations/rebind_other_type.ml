type t = ..
type t += A
exception E = A
