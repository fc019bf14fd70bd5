(* The instances of a functor share a weak row, but not the arguments of its tags. *)
module Handler (X : sig type t end) = struct
  let current = ref (fun (_ : [< `Value of X.t | `Nothing ]) -> ())
end

module Ints = Handler (Int)
module Strings = Handler (String)

let () = !Ints.current (`Value 1)
let () = !Strings.current (`Value "one")
