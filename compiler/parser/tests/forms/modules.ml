module M = F (X) (struct end) () (val x : S) (N : S) [@a]
module%e F (X : S) () : T = functor[@a] (_ : S) (Y : T) -> (val x : S :> T)
module rec A : S = B and[@a] C : S with type t = u = D [@@b]
module _ = [%e]
module type S = A -> B with type 'a t = private u constraint 'a = v and type M.u := w
module type T = (X : A) () -> functor (Y : B) -> module type of M [@a]
module type U = A with module M = F(N) and module N := O -> B [@a]
module type V = A with module type T = B -> C with module type U := D -> E
module type w
open! M
open%e struct end [@@a]
include M (N)

module type Items = sig
  val x : t [@@a]
  type t := u and v := w
  type t += A
  exception E
  module M = N
  module M := F(N)
  module F (X : S) : T
  module rec A : S and B : (S with type t = u) and C : S
  module type T := sig end
  open! F(M);;
  include%e S
  class virtual ['a] c : l:t -> ?o:u -> ['a] M.d [@a] and d : let open M in object end
  class type c = object (t)
    inherit d
    val mutable virtual x : t
    method virtual private m : 'a. t [@@a]
    constraint 'a = t
    [@@@a]
  end
  [%%e]
end

class ['a, +'b] c ?(x = 1) y : t = let open M in let z = 1 in fun w -> object (self : 'a)
  inherit! ['a] d x ~y as super
  val! mutable x : t = 1
  val virtual y : t
  method private m x = x
  method! n : type a. a -> a = fun x -> x
  method o : 'a. 'a t = a
  method virtual p : t
  constraint 'a = t
  initializer a; b
  [%%e]
end
and d = (c : t) 1 [@a]
