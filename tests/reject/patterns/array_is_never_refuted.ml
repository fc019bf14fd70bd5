type empty = |

let f (items : empty array) = match items with [||] -> 0 | _ -> .
