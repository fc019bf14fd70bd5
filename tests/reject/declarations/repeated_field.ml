type t = { x : int;
           x : float }
