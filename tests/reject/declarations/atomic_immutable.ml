type t = { x : int [@atomic] }
