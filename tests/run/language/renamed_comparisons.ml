(* flags: -w -a *)
(* A module's [compare] may be replaced by a specialised one only where it is the primitive. *)

module type Ordered = sig
  type t = int * float

  val compare : t -> t -> int
end

module Show (O : Ordered) = struct
  let () = Printf.printf "%d %d\n" (O.compare (1, nan) (1, nan)) (O.compare (1, 2.) (2, 1.))
end

module Plain = struct
  type t = int * float

  let compare = compare
end

module Shadowed = struct
  type t = int * float

  let compare = compare
  let compare a b = compare b a
end

module Alike : module type of Plain = struct
  type t = int * float

  let compare _ _ = 7
end

module Included = struct
  let compare = compare

  include Alike
end

module Alias = Plain
module _ = Show (Plain)
module _ = Show (Alias)
module _ = Show (Shadowed)
module _ = Show (Alike)
module _ = Show (Included)

module Nested : sig
  module Inner : Ordered

  val compare : int -> int -> int
end = struct
  module Inner = Shadowed

  let compare = compare
end

module _ = Show (Nested.Inner)

(* A lazy constant equals a forced suspension of it. *)
let () =
  let forced = lazy (Sys.opaque_identity 1 + 1) in
  ignore (Lazy.force forced);
  let rec cycle = let list = 1 :: rest in lazy list and rest = 2 :: [] in
  Printf.printf "%b %d\n" (lazy 2 = forced) (List.length (Lazy.force cycle))
