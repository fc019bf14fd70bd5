(* Shapes that are checked in another way once they are large. *)

module Shared = struct
  type a = { id : int; a : int } and b = { id : bool; b : int } and c = { id : char; c : int }
  type d = { id : int; d : int } and e = { id : int; e : int } and f = { id : int; f : int }
  type g = { id : int; g : int } and h = { id : int; h : int } and i = { id : int; i : int }
  type j = { id : int; j : int } and k = { id : int; k : int } and l = { id : int; l : int }
end

let qualified (r : Shared.b) = r.Shared.id
let by_other_field = { Shared.id = 'c'; c = 0 }

open Shared

let expected (r : c) = r.id
let partial { id; b = _ } = id

type again = c = private { id : char; c : int }

let latest_of_its_type (r : c) = r.id, r.c

module type Many = sig
  type a
  type 'x b = Leaf of a | Node of 'x * c
  and c
  and d = c list
  type e = private [> `E of a ]
  val make : a -> d b -> e
end

module type Constrained =
  Many with type c := bool and type a := int and type e = [ `E of int | `F ] and type d = bool list

module type Chain = sig
  module A = List
  module B = A
  module C = B
  val length : 'a C.t -> int
end

(* Each type is known only through the module before it. *)
module rec M0 : sig type t = int end = struct type t = M1.t end
and M1 : sig type t val x : int end = struct type t = M2.t let x = 0 end
and M2 : sig type t end = struct type t = M3.t end
and M3 : sig type t end = struct type t = M4.t end
and M4 : sig type t end = struct type t = M5.t end
and M5 : sig type t end = struct type t = M6.t end
and M6 : sig type t end = struct type t = M7.t end
and M7 : sig type t end = struct type t = M8.t end
and M8 : sig type t end = struct type t = M9.t end
and M9 : sig type t end = struct type t = M10.t end
and M10 : sig type t end = struct type t = M11.t end
and M11 : sig type t end = struct type t = int end

let many_methods o =
  o#a0; o#a1; o#a2; o#a3; o#a4; o#a5; o#a6; o#a7; o#a8; o#a9; o#b0; o#b1; o#b2; o#b3; o#b4; o#b5;
  o#b6; o#b7; o#b8; o#b9; o#c0; o#c1; o#c2; o#c3; o#c4; o#c5; o#c6; o#c7; o#c8; o#c9; o#d0; o#d1;
  o#d2 + o#d3 + o#d2, o#d3

class type ['a] cell = object ('self) method get : 'a method copy : 'self end

let through_a_name (c : int cell) = c#copy#get
