type t = Red | Green
let c : t = Gren
