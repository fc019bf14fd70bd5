module rec A : sig type t = B.t end = A
and B : sig type t = A.t list end = B
