module Names = Set.Make (struct type t = string end)
