(* flags: -w +a-32-34-37-70 *)
let[@inline] twice x = 2 * x
let[@inline] four = twice 2
let[@inline sometimes] thrice x = 3 * x
let[@inline] [@inline never] half x = x / 2
let call x = (twice [@inlined]) x
let late x = twice x [@tailcall]

type number = int [@immediate]

(* Only a signature can deprecate a value. *)
let old = 1 [@@deprecated]
let user = old

type failure = Reason of string [@warn_on_literal_pattern]

let is_full = function Reason "full" -> true | Reason _ -> false
let once = (1 [@ppwarning "said once"])

module Plain = struct end [@@inline]
module Make (_ : sig end) = struct end [@@inline]
module Made = (Make [@inlined]) (Plain)
type choice = Left [@unboxed] | Right [@deprecated]
exception Misplaced [@@deprecated]

type again = choice = Left | Right
module Fields : sig type t = { old : int } end = struct type t = { old : int [@deprecated] } end
let on_the_stack (f : (int -> int [@local])) (x [@local]) = f x
