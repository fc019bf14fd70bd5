module Handler (X : sig type t end) = struct
  let current = ref (fun (_ : [< `Value of X.t | `Nothing ]) -> ())
end

module Ints = Handler (Int)
module Strings = Handler (String)

let () = !Ints.current (`Value 1)
let () = !Strings.current (`Value 2)
