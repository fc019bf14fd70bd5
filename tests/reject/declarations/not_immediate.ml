type t = Empty | Full of int [@@immediate]
