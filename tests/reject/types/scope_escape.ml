let cell = ref []
type t = A
let () = cell := [ A ]
