type a = l:int -> ?o:'a * 'b -> ? p : t -> x:int * y:int
type b = (int, 'a) M.F(N).t list #c as 'b [@a]
type c = < m : 'a. 'a -> t [@a]; [@b] t; .. > * < > * M.(t) * M.[ `A ] * _ * [%e]
type d = [ `A ] * [ t | `B of & a & b [@a] ] * [> ] * [> | `C ] * [< `D | `E > `D ]
type e = (module S with type t = u and type M.v = w) * (module%e S)
type nonrec (+'a, -'b, !'c, +!'d, ! -'e, +-'f, _) t = private u constraint 'a = 'b [@@a]
and[@a] u = M.u = private A | B of t * u [@a] | C : 'a. { mutable x : 'a; } -> u | (::) | []
and v = { a : t; [@a] mutable b : 'a. 'a [@b] }
and w = ..
and x = |
and y
type%e 'a M.t += private A = M.B [@a] | C : t -> u [@@b]
exception[@a] E of t [@b] [@@c]
exception F = M.G
external%e f : 'a. t -> u = "a" "b" [@@noalloc]
val v : t
