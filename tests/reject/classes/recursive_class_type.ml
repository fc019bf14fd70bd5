module rec A : sig class type c = object method x : int end end = A
and B : sig class type c = object inherit A.c end end = B
