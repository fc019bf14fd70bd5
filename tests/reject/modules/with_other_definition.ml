module type S = sig type t = int end with type t = string
