module Point = struct
  type t = { x : int }

  let origin () = { x = 0 }
end

let x = match Point.origin with { x } -> x
