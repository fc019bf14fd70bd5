module type Type = sig
  type t
end

module Box (Item : Type) : sig
  type t

  val make : Item.t -> t
end = struct
  type t = Item.t

  let make item = item
end

module Number = struct type t = int end
module Alias = Number
module First = Box (Number)
module Second = Box (Alias)
module Nameless = Box (struct type t = string end)

let boxes : Box(Number).t list = [ First.make 1; Second.make 2 ]

module type Showable = sig
  type t

  val value : t
  val show : t -> string
end

let pack (type a) (value : a) show : (module Showable with type t = a) =
  (module struct
    type t = a

    let value = value
    let show = show
  end)

let show (module Item : Showable) = Item.show Item.value
let shown = show (pack 1 string_of_int :> (module Showable))

module Fresh () = (val pack 1 string_of_int)

module rec Tree : sig
  type t = Leaf | Node of Forest.t

  val compare : t -> t -> int
end = struct
  type t = Leaf | Node of Forest.t

  let compare a b =
    match (a, b) with
    | Node a, Node b -> Forest.compare a b
    | _ -> Stdlib.compare a b
end

and Forest : (Set.S with type elt = Tree.t) = Set.Make (Tree)

(* A recursive signature may rely on the injectivity of its own variants. *)
module rec Indexed : sig
  type _ t = Wrapped : 'a -> 'a Indexed.wrapper t
  type 'a wrapper = Wrapper of 'a
end =
  Indexed
