module rec A : sig module type S = sig end module B : A.S end = A
