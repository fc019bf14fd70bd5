let cell = ref None
module M = struct type t = A end
let () = cell := Some M.A
