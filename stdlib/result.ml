type ('a, 'e) t = ('a, 'e) result = Ok of 'a | Error of 'e

let ok x = Ok x
let error e = Error e
let[@inline] fold ~ok ~error = function Ok x -> ok x | Error e -> error e
let value result ~default = match result with Ok x -> x | Error _ -> default
let get_ok = function Ok x -> x | Error _ -> invalid_arg "result is Error _"
let get_ok' = function Ok x -> x | Error message -> invalid_arg message
let get_error = function Error e -> e | Ok _ -> invalid_arg "result is Ok _"
let error_to_failure = function Ok x -> x | Error message -> failwith message
let bind result f = match result with Ok x -> f x | Error _ as failed -> failed
let join nested = bind nested (fun inner -> inner)
let map f result = bind result (fun x -> Ok (f x))
let product first second = bind first (fun x -> map (fun y -> (x, y)) second)
let map_error f = function Ok _ as succeeded -> succeeded | Error e -> Error (f e)
let retract (Ok x | Error x) = x
let iter f result = fold ~ok:f ~error:ignore result
let iter_error f result = fold ~ok:ignore ~error:f result
let is_ok = function Ok _ -> true | Error _ -> false
let is_error result = not (is_ok result)

let equal ~ok ~error a b =
  match (a, b) with
  | Ok x, Ok y -> ok x y
  | Error x, Error y -> error x y
  | _ -> false

let compare ~ok ~error a b =
  match (a, b) with
  | Ok x, Ok y -> ok x y
  | Error x, Error y -> error x y
  | _ -> if is_ok a then -1 else 1

let to_option = function Ok x -> Some x | Error _ -> None
let to_list result = Option.to_list (to_option result)
let to_seq result = Option.to_seq (to_option result)

module Syntax = struct
  let ( let* ) = bind
  let ( and* ) = product
  let ( let+ ) result f = map f result
  let ( and+ ) = product
end
