type t = int
let a : t = 1
module Shadow = struct type t = A let b = a type int = X let c = 1 end
let named (x : 'b) y z = x, y, z
let ( * ) ?(x = 1) ~y (z, ~w) = x
let ( mod ) = 1 and ( let* ) = 2 and \#if = 3 and ( .%() ) = 4

type (+'a, -'b, !'c, _) marks
type +'a hidden = private 'a list
type 'a pairs = 'a list constraint 'a = 'b * 'c
type 'a tags = [> `A ] as 'a
type (_, 'a) gadt = I : (int, 'a) gadt | R : { x : 'b; mutable y : int } -> ('b, 'b) gadt
type 'a extensible = ..
type _ extensible += C : int extensible
type 'b extensible += private D of 'b | E
exception Inline of { z : int }
type row = private < m : int; .. >
type immediate [@@immediate]
type unboxed = U of int [@@unboxed]
type fields = { mutable f : 'a. 'a -> 'a; mutable at : int [@atomic] }
type empty = |
type nonrec alias = t
type sequence = [] | ( :: ) of (int -> int) * (x:int * int)

external plain : int -> int = "a" [@@noalloc]
external uniform : float -> float = "a" "b" [@@unboxed] [@@noalloc]
external mixed : (float [@unboxed]) -> n:(int [@untagged]) -> int = "a" "b"

module type S = sig type t module N : sig end module type T end
module F (X : S) (_ : S) () = struct type a = X.t end
module type Curried = S -> S -> () -> S
module type Higher = (S -> S) -> (X : S) -> S -> S
module L = List
module rec R : sig type t end = R and Q : sig end = Q

let buffers : (int, Buffer.t) Hashtbl.t = Hashtbl.create 1
type 'a ref = Z
let qualified = ref 1
