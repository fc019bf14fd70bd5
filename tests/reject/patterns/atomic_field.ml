type t = { mutable a : int [@atomic] }
let f { a } = a
