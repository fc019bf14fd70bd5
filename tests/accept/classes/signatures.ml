(* What is inferred of classes: self types, constraints, variance and abbreviations. *)

class point x0 =
  object (self : 'self)
    val mutable x = x0
    method x : int = x
    method private shift d = x <- x + d
    method moved d = {<x = x + d>}
    method equal (other : 'self) = self#x = other#x
  end

class virtual ['a] container =
  object (self)
    val virtual mutable items : 'a list
    method virtual name : string
    method fold : 'b. ('b -> 'a -> 'b) -> 'b -> 'b = fun f init -> List.fold_left f init items
    method size = self#fold (fun n _ -> n + 1) 0
  end

class ['a] points (first : 'a) =
  object
    constraint 'a = #point
    inherit ['a] container
    val mutable items = [ first ]
    method name = "points"
  end

class type ['a] source = object
  method next : 'a option
  method pick : 'b -> 'b -> 'b
  method visit : #point -> unit
end

class origin = point 0
class labelled ?(scale = 1) ~x () = point (scale * x)
class scaled = labelled ~scale:2

class node = object (self) method as_node = (self :> node) method leaf = new leaf end
and leaf = object method parent : node option = None end

class hidden : object method x : int end = object val x = 1 method private y = 2 method x = x end
class unconstrained = object val empty = [] method private id x = x end

let widen (s : point source) = (s :> < x : int > source)
let like_parent = object inherit point 1 end
let polymorphic = object method id x = x end
let measure (p : #point) = p#x

module Make (Base : sig class c : int -> object method x : int end end) = struct
  class d = object inherit Base.c 1 as base method y = base#x end
end

module Sealed : sig
  class virtual ['a] c : 'a -> object ('self) method virtual get : 'a method copy : 'self end
end = struct
  class ['a] c (x : 'a) = object
    val x = x
    method get = x
    method private p = x
    method copy = {<>}
  end
end

type rows = < m : 'a. [> `Some of 'a ] -> 'a >

class counted = object val count = 0 method count = count end
class recounted = object inherit counted as count val! count = 1 method old = count#count end
