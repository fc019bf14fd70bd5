let[@tail_mod_cons] rec copy = function [] -> [] | head :: tail -> head :: copy tail

let[@tail_mod_cons] rec through_local n =
  let next () = n :: through_local (n + 1) in
  next ()

let[@tail_mod_cons] rec too_late n = n :: List.rev (too_late n)
