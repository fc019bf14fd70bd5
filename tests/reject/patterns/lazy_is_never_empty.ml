type empty = |
let f : empty Lazy.t -> unit = function (lazy _) -> .
