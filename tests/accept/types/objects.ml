let shared x = (x#m : int), x
let applied x = x#m x
let merged x = x#a + x#b
let closed (x : < a : int; b : int >) = merged x
let forgotten (x : < a : int; b : int >) = (x :> < a : int >)
let in_depth (x : < a : < b : int; c : int > >) = (x :> < a : < b : int > >)

type stream = < head : int; tail : stream >
let rec sum s = s#head + sum s#tail
let total (s : stream) = sum s

let reordered (x : < m : 'a 'b. 'a -> 'b -> 'a >) : < m : 'b 'a. 'a -> 'b -> 'a > = x
let specialised (x : < m : 'a. 'a -> 'a >) = (x :> < m : int -> int >)
let rebinding (x : < m : 'a. 'a * 'self > as 'self) = snd (snd x#m)#m

type identity = { run : 'a. 'a -> 'a }
let twice { run } = run 1, run "one"
let local_alias (x : < m : 'a. < p : 'a * 'b > as 'b >) (y : 'b) = y + 1

type 'a knot = < m : 'a > constraint 'a = < n : 'a knot; .. >
let untied (x : 'a knot) = x#m#n#m#n
type ('node, 'self) extension = < node : 'node; self : 'self > as 'self

let reopened (x : < m : 'a. < n : 'r. ([< `A of 'a ] as 'r) -> 'c > > as 'c) = x#m
let distinct_rows o = (reopened o)#n (`A 1), (reopened o)#n (`A "one")
