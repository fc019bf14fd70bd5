type t = int
type t = string
