type t = [ int | `A ]
