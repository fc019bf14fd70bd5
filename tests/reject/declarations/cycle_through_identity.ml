type 'a same = 'a
type t = t same
