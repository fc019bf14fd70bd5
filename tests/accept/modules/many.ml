(* So many opens, abbreviations and tags that each takes its path for large inputs. *)
module A = struct type t = Own let x = 1 end
module B = struct let x = "b" end

module Opens = struct
  open A open B open A open B open A open B open A open B open A open B
  open A open B open A open B open A open B open A open B open A open B
  open A open B open A open B open A open B open A open B open A open B
  open A open B open A open B open A open B open A open B open A open B
  open A open B open A open B open A open B open A open B open A open B
  let last = x
  open A
  let again = (x, Own)
  let x = 1.
  open List
  let own = x
end

type 'a t0 = 'a list
type 'a t1 = 'a t0 type 'a t2 = 'a t1 type 'a t3 = 'a t2 type 'a t4 = 'a t3
type 'a t5 = 'a t4 type 'a t6 = 'a t5 type 'a t7 = 'a t6 type 'a t8 = 'a t7
type 'a t9 = 'a t8 type 'a t10 = 'a t9 type 'a t11 = 'a t10 type 'a t12 = 'a t11
type 'a t13 = 'a t12 type 'a t14 = 'a t13 type 'a t15 = 'a t14 type 'a t16 = 'a t15
type 'a t17 = 'a t16 type 'a t18 = 'a t17 type 'a t19 = 'a t18 type 'a t20 = 'a t19
type 'a t21 = 'a t20 type 'a t22 = 'a t21 type 'a t23 = 'a t22 type 'a t24 = 'a t23

let far : int t24 = [ 1 ]
let nearer : int t20 = 2 :: far

let tags = function
  | `K -> `KK | `A -> `AA | `F -> `FF | `C -> `CC | `H -> `HH
  | `B -> `BB | `J -> `JJ | `D -> `DD | `G -> `GG | `E -> `EE
