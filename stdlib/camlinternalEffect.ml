(* A fibre is a one-shot coroutine: running it returns when it ends or performs an effect. A handler
   that declines an effect adds its own fibre to the continuation, and passes both outwards. *)

type 'a suspended

(* The runtime builds these. *)
type 'a outcome =
  | Returned : 'a -> 'a outcome
  | Raised : exn -> 'a outcome
  | Performed : 'c eff * 'c suspended -> 'a outcome
[@@warning "-unused-constructor"]

external start : ('c -> 'a) -> 'c -> 'a outcome = "caml_stub_fiber_start"
external resume : 'c suspended -> 'c -> 'a outcome = "caml_stub_fiber_resume"
external raise_in : 'c suspended -> exn -> 'a outcome = "caml_stub_fiber_raise"
external decline : 'c suspended -> 'c eff -> 'a outcome = "caml_stub_fiber_decline"

type ('a, 'b) handler = {
  on_return : 'a -> 'b;
  on_raise : exn -> 'b;
  on_effect : 'c. 'c eff -> ('c, 'b) continuation -> 'b;
}

(* What a [continuation] is. The runtime expects the fibre in its first field. *)
type ('c, 'b) captured = Captured : 'c suspended * ('a, 'b) handler -> ('c, 'b) captured

external seal : ('c, 'b) captured -> ('c, 'b) continuation = "%identity"
external unseal : ('c, 'b) continuation -> ('c, 'b) captured = "%identity"

(* The compiler passes a function that is polymorphic in the type of the effect's answer. *)
external generalise :
  ('a -> 'b) * (exn -> 'b) * ('c eff -> ('c, 'b) continuation -> 'b) -> ('a, 'b) handler
  = "%identity"

let[@inline] dispatch handler = function
  | Returned result -> handler.on_return result
  | Raised error -> handler.on_raise error
  | Performed (request, fibre) -> handler.on_effect request (seal (Captured (fibre, handler)))

let run handler body argument = dispatch handler (start body argument)

let continue continuation answer =
  let (Captured (fibre, handler)) = unseal continuation in
  dispatch handler (resume fibre answer)

let discontinue continuation error =
  let (Captured (fibre, handler)) = unseal continuation in
  dispatch handler (raise_in fibre error)

let with_handler continuation handler =
  let (Captured (fibre, _)) = unseal continuation in
  seal (Captured (fibre, handler))

let forward request continuation =
  let (Captured (fibre, handler)) = unseal continuation in
  dispatch handler (decline fibre request)

let handle body on_return on_raise on_effect =
  run (generalise (on_return, on_raise, on_effect)) body ()
