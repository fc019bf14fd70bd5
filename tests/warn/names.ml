(* flags: -w +a-32-34-37-69-70 *)
type light = Red | Green
type card = Red | Black

let guessed = Red
let told : light = Red

type flat = { x : int; y : int }
type solid = { x : int; y : int; z : int }

let by_fields = { x = 1; y = 2 }
let by_order { x; _ } = x

module Far = struct
  type t = { near : int; far : int }
end

let taken : Far.t = { near = 1; far = 2 }
let unopened Far.(n) = n + 1

module type S = sig end

let unused (module M : S) = ()

type nothing_special = Something | ()

(* Two names of one type make no match fragile. *)
let either = function Result.Ok _ -> 1 | Error _ -> 2
