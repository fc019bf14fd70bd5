type _ kind = Int : int kind

let pair (type a) (kind : a kind) first : a list =
  match kind with
  | Int -> [ first; 0 ]
