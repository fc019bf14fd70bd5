type t = { f : 'a 'b. ('a as 'b) -> 'b }
