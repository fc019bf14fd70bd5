(* Precedence, and the forms that extend to the right. *)
let _ = a || b && c = d @ e :: f + g * h ** i ** j - k lsl l mod m or n & o
let _ = a := b, c := - f x + -. 1. - -1 + +2 * - (3) ** !r.x ## y # m
let _ = a + b [@sum] ^ c :: d [@cons], e
let _ = if a then if b then c else d; e
let _ = if a then b := c, d else 1 + match e with A -> f | B when g -> h; i | _ -> .
let _ = fun x -> a; |> f
let _ = [ fun x -> a; b ], [ (fun x -> a); b; ], [| |], [| a; if b then c |]
let _ = 1 + a.x <- 2, x <- 3
let _ = (1, ~x:2 + 3), (a + ~x:1, 2), (~x, ~(y : t), ~(z :> u), w)

(* Application and simple expressions. *)
let _ = f a ~b ~c:d ?e ?f:g ~(h : t) M.i M.(j) A `B M.C.( + ) !k.l m#n ?+o
let _ = A b, `C d, (::) (a, b), M.(::) (a, b), true, (), [], assert a, lazy b
let _ = a.(i), a.[i], a.{i}, a.{i, j}, a.{i, j, k, l}, a.M.x, a.%(i; j), a.M.$[i] <- v
let _ = M.[ a ], M.[| a |], M.{ a }, M.(), M.[], M.{< a >}, M.(module N : S)
let _ = { a; M.b : t; c :> u = d; e = f; }, { (g h) with i }, {< >}, {< a; b = c >}
let _ = (a : t), (a :> u), (a : t :> u), (module M), (module M : S with type t = u)
let _ = ( .%(;..)<- ), ( let* ), ( and+ ), ( * ), ( mod ), ( ! ), ( #= ), new M.c
let _ = for i = a downto b do while c do d; done done; begin end; begin a end

(* Bindings and functions. *)
let rec f ?a ?(b : t = 1) ?c:d ?e:(F g = h) ~i ~(j : t) ~k:_ (type l m) () : t :> u = n
and g : 'a 'b. 'a -> 'b = function A -> 1
and h : type a b. a -> b = fun (type c) (type d e) : t -> x
let (a, b) : t = c and d :> t = e
let f (type a) : t = function[@a] A -> 1
let f x = (function A -> 1)
let _ = let module M (X : S) : T = N in let exception E of t in let open! M in a
let _ = let* a and+ (b, c) : t = d and* f x = e in g

(* Attributes and extensions. *)
let%e[@a] a and[@b] b = c [@@d]
let _ = match%e[@a] a with _ -> try%e b with _ -> if%e[@a] c then d;%e.if fun%e x -> x
let _ = begin%e[@a] a end, new%e c, lazy%e a, assert%e a, (module%e[@a] M), object%e end
let _ = [%e], [%e: t], [%e: val x : t], [%e? A when b], {%e|a|}, {%e.f id|b|id}
;; a [@@b] ;; ;;
[%%e let x = 1] [@@a]
{%%e|a|}
[@@@a b]

(* Patterns. *)
let _ = function
  | A | B as c, d :: e :: f [@a] | exception G h | effect I j, k -> 1
  | A B `C -1 | A (type a b) (x : a) | lazy (`D _) | 'a' .. 'z' | #M.t | +1.5 -> 2
  | { a; M.b : t; c = d; e : u = f; _ } | [ a; b; ] | [| a |] | (::) (a, b) -> 3
  | M.(a) | M.[ a ] | M.{ a } | M.() | M.[] | (module M) | (module _ : S) | [%e] -> 4
  | (~a, ~b:c, ~(d : t), e) | (a, ..) | (A ~a, ..) | (( + ) : t) | lazy%e a -> 5
