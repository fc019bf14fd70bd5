type 'a nested = Flat of 'a | Nest of ('a * 'a) nested

let rec depth : 'a. 'a nested -> int = function Flat _ -> 0 | Nest n -> 1 + depth n
let covariant = List.rev []
let after_effect = print_string ""; fun x -> x
let chosen = if Random.bool () then fun x -> x else raise Exit
let matched = match [] with l -> (1 :: l, "a" :: l)
let delayed = lazy (fun x -> x)
let endless () = while true do () done

let unique (type a) compare (items : a list) =
  let module S = Set.Make (struct type t = a let compare = compare end) in
  S.elements (S.of_list items)

module type Show = sig type t val show : t -> string end

let show (type a) (module S : Show with type t = a) x = S.show x
let ints = (module struct type t = int let show = string_of_int end : Show with type t = int)
let one = let (module S) = ints in S.show 1
let ( let* ) = Option.bind
let ( and* ) a b = match a, b with Some a, Some b -> Some (a, b) | _ -> None
let sum a b c = let* a and* b and* c in Some (a + b + c)
let escape f = let exception Stop of int in try f (fun n -> raise (Stop n)) with Stop n -> n
let rec ones = 1 :: ones
let rec stream = lazy (`More stream)
let rec even = let test n = n = 0 || odd (n - 1) in test and odd n = n > 0 && even (n - 1)
let limits = (4611686018427387904, 0x7fff_ffff_ffff_ffff, -2147483648l, 0xffff_ffff_ffff_ffffL)

module Color = struct type t = Red | Green end

let rec early () = late Red and late (_ : Color.t) = ()
let unpacked = let rec (module S : Show with type t = int) = ints in S.show 2
