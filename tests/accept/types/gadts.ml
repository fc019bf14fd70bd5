type (_, _) eq = Refl : ('a, 'a) eq
type _ ty = Int : int ty | Pair : 'a ty * 'b ty -> ('a * 'b) ty | List : 'a ty -> 'a list ty

let cast : type a b. (a, b) eq -> a -> b = fun Refl x -> x

let rec default : type a. a ty -> a = function
  | Int -> 0
  | Pair (a, b) -> default a, default b
  | List _ -> []

let rec same : type a b. a ty -> b ty -> (a, b) eq option = fun a b ->
  match a, b with
  | Int, Int -> Some Refl
  | List a, List b -> (match same a b with Some Refl -> Some Refl | None -> None)
  | _ -> None

let unambiguous (type a) (e : (a, int) eq) (x : a) = match e with Refl -> (x : int) + 1
let injective (type a b) (Refl : (a list, b list) eq) (x : a) : b = x
let impossible : (int, string) eq -> 'a = function _ -> .

type packed = Pack : 'a ty * 'a -> packed
let to_int (Pack (ty, x)) : int = match ty with Int -> x | _ -> 0

module Hidden : sig type t val witness : (t, int) eq end = struct
  type t = int
  let witness = Refl
end
let revealed (x : Hidden.t) : int = match Hidden.witness with Refl -> x
