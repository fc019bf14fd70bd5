module Core = CamlinternalEffect

type 'a t = 'a eff = ..

exception Unhandled : 'a t -> exn
exception Continuation_already_resumed

external perform : 'a t -> 'a = "%perform"

external restore_backtrace : exn -> Printexc.raw_backtrace -> unit = "caml_restore_raw_backtrace"
external reraise : exn -> 'a = "%reraise"

type _ t += Started : 'a t

(* The runtime raises both exceptions, and finds them by these names. *)
let () =
  Callback.register_exception "Effect.Unhandled" (Unhandled Started);
  Callback.register_exception "Effect.Continuation_already_resumed" Continuation_already_resumed;
  Printexc.register_printer (function
    | Unhandled request ->
        (* Effects are laid out as exceptions are. *)
        let name = Printexc.string_of_extension_constructor (Obj.repr request) in
        Some ("Stdlib.Effect.Unhandled(" ^ name ^ ")")
    | _ -> None)

module Deep = struct
  type nonrec ('a, 'b) continuation = ('a, 'b) continuation

  let continue = Core.continue
  let discontinue = Core.discontinue

  let discontinue_with_backtrace continuation error backtrace =
    restore_backtrace error backtrace;
    discontinue continuation error

  type ('a, 'b) handler = {
    retc : 'a -> 'b;
    exnc : exn -> 'b;
    effc : 'c. 'c t -> (('c, 'b) continuation -> 'b) option;
  }

  let match_with body argument { retc; exnc; effc } =
    let on_effect request continuation =
      match effc request with
      | Some respond -> respond continuation
      | None -> Core.forward request continuation
    in
    Core.run { on_return = retc; on_raise = exnc; on_effect } body argument

  type 'a effect_handler = { effc : 'b. 'b t -> (('b, 'a) continuation -> 'a) option }

  let try_with body argument { effc } =
    match_with body argument { retc = (fun result -> result); exnc = reraise; effc }

  external get_callstack : ('a, 'b) continuation -> int -> Printexc.raw_backtrace
    = "caml_get_continuation_callstack"
end

module Shallow = struct
  (* The handler inside is replaced before each resumption, so its type means nothing. *)
  type ('a, 'b) continuation = ('a, 'b) Deep.continuation

  external retype : ('a, _) Deep.continuation -> ('a, _) continuation = "%identity"
  external of_started : (_, _) Deep.continuation -> (_, _) continuation = "%identity"

  (* The new fibre does nothing but wait for its argument. *)
  let fiber body =
    let impossible _ = assert false in
    let on_effect _ continuation = of_started continuation in
    let wait () = body (perform Started) in
    Core.run { on_return = impossible; on_raise = impossible; on_effect } wait ()

  type ('a, 'b) handler = {
    retc : 'a -> 'b;
    exnc : exn -> 'b;
    effc : 'c. 'c t -> (('c, 'a) continuation -> 'b) option;
  }

  let[@inline] under { retc; exnc; effc } suspended =
    let on_effect request continuation =
      match effc request with
      | Some respond -> respond (retype continuation)
      | None -> Core.forward request continuation
    in
    Core.with_handler suspended { on_return = retc; on_raise = exnc; on_effect }

  let continue_with suspended answer handler = Core.continue (under handler suspended) answer
  let discontinue_with suspended error handler = Core.discontinue (under handler suspended) error

  let discontinue_with_backtrace suspended error backtrace handler =
    restore_backtrace error backtrace;
    discontinue_with suspended error handler

  external get_callstack : ('a, 'b) continuation -> int -> Printexc.raw_backtrace
    = "caml_get_continuation_callstack"
end
