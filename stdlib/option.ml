type 'a t = 'a option = None | Some of 'a

let none = None
let some x = Some x
let[@inline] fold ~none ~some = function Some x -> some x | None -> none
let value option ~default = match option with Some x -> x | None -> default
let get = function Some x -> x | None -> invalid_arg "option is None"
let bind option f = fold ~none:None ~some:f option
let join nested = value nested ~default:None
let map f = function Some x -> Some (f x) | None -> None
let iter f option = fold ~none:() ~some:f option
let is_none option = option == None
let is_some option = option != None

let equal eq a b =
  match (a, b) with
  | Some x, Some y -> eq x y
  | _ -> a == b

let compare cmp a b =
  match (a, b) with
  | Some x, Some y -> cmp x y
  | _ -> Stdlib.compare (is_some a) (is_some b)

let to_result ~none = function Some x -> Ok x | None -> Error none
let to_list = function Some x -> [ x ] | None -> []
let to_seq = function Some x -> Seq.return x | None -> Seq.empty
