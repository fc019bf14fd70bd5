module M : sig type t = { mutable x : int } end = struct type t = { x : int } end
