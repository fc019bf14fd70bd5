module type Container = sig
  type 'a t
  type size

  val length : 'a t -> size
end

module type Lists = Container with type 'a t := 'a list and type size = int

module type Local = sig
  type key := string
  type table := key list

  module Seq := List
  module type Empty := sig end

  val keys : table -> key Seq.t

  module Nothing : Empty
end

module type Shadowed = sig
  include Lists

  val length : string -> size
end

module type Open_row = sig
  type t = private [> `Start ]
end

module type Wider_row = Open_row with type t = private [> `Start | `Stop ]

module Library = struct
  module Key = struct type t end
end

(* What is reached through an alias keeps its type equalities. *)
module Short = Library
module Key : module type of Short.Key = Library.Key

let same (key : Key.t) : Library.Key.t = key

(* A copied signature equals one that is written out. *)
module Copy : sig
  module type S = sig module Key = Library.Key end
end = struct
  module type S = module type of struct include Library end
end

module type Alias_kept = sig
  module Key = Library.Key

  val key : Key.t
end
with module Key := Library.Key
