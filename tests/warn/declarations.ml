(* flags: -w +a-41-42-44-45-70 *)
module Hidden : sig
  val total : int
end = struct
  open List

  type lonely = Lonely of lonely
  type partly = Built | Matched | Forgotten
  type record = { read : int; unread : int; mutable constant : int }
  type again = partly = Built | Matched | Forgotten
  type alias = (int as 'name) list

  exception Never

  module Spare = struct end
  module Ignores (Argument : sig end) = struct end

  let spare = 0
  let quiet = 0 [@@warning "-32"]
  let record = { read = 1; unread = 2; constant = 3 }

  let total = match (Built : partly) with Matched -> 0 | _ -> record.read + record.constant
  [@@warning "-4"]
end

module type Maker = functor (Argument : sig end) -> sig end

module Old : sig
  val value : int [@@deprecated "Use total."]
  val risky : int [@@alert unsafe "It may change."]
end = struct
  let value = 0
  let risky = 0
end

let sum = Old.value + Old.risky + (Old.risky [@alert "-unsafe"])

module Revived : sig
  val value : int
end =
  Old

module Generative () = struct end
module Made = Generative (struct end)

type wrapper = Wrapper of int

external unwrap : wrapper -> int = "%identity"

module Underscored : sig end = struct
  type _state = Start | Stop
  type _cell = { contents : int }
end
