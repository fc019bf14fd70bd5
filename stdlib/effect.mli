(** Effects: operations that suspend a computation and hand it to a handler. *)

[@@@alert unstable "Effect is not final: a later release may change it."]

(** An operation whose answer has type ['a]. Programs add their own constructors. *)
type 'a t = 'a eff = ..

(** Raised by [perform] when no handler takes the effect. *)
exception Unhandled : 'a t -> exn

(** Raised on resuming a continuation for the second time. *)
exception Continuation_already_resumed

(** Suspends the computation up to the nearest handler of the effect, and returns its answer. *)
external perform : 'a t -> 'a = "%perform"

(** Handlers that stay in place when a continuation is resumed. *)
module Deep : sig
  (** A suspended computation that waits for an ['a], and whose handler produces a ['b]. *)
  type nonrec ('a, 'b) continuation = ('a, 'b) continuation

  (** Resumes with an answer. *)
  val continue : ('a, 'b) continuation -> 'a -> 'b

  (** Resumes by raising an exception where the effect was performed. *)
  val discontinue : ('a, 'b) continuation -> exn -> 'b

  (** As [discontinue], with the backtrace that the exception already has. *)
  val discontinue_with_backtrace : ('a, 'b) continuation -> exn -> Printexc.raw_backtrace -> 'b

  (** Cases for a result, an exception and an effect. [None] leaves the effect to outer handlers. *)
  type ('a, 'b) handler = {
    retc : 'a -> 'b;
    exnc : exn -> 'b;
    effc : 'c. 'c t -> (('c, 'b) continuation -> 'b) option;
  }

  (** [match_with f x handler] runs [f x] under the handler. *)
  val match_with : ('c -> 'a) -> 'c -> ('a, 'b) handler -> 'b

  (** A handler that lets results and exceptions through. *)
  type 'a effect_handler = { effc : 'b. 'b t -> (('b, 'a) continuation -> 'a) option }

  (** [try_with f x handler] runs [f x] under the handler. *)
  val try_with : ('b -> 'a) -> 'b -> 'a effect_handler -> 'a

  (** Up to that many of the continuation's innermost calls. *)
  external get_callstack : ('a, 'b) continuation -> int -> Printexc.raw_backtrace
    = "caml_get_continuation_callstack"
end

(** Handlers that take one effect: each resumption names the next handler. *)
module Shallow : sig
  (** A suspended computation that waits for an ['a] and produces a ['b]. *)
  type ('a, 'b) continuation

  (** A computation that will apply the function to what it is resumed with. *)
  val fiber : ('a -> 'b) -> ('a, 'b) continuation

  (** Cases for a result, an exception and an effect. [None] leaves the effect to outer handlers. *)
  type ('a, 'b) handler = {
    retc : 'a -> 'b;
    exnc : exn -> 'b;
    effc : 'c. 'c t -> (('c, 'a) continuation -> 'b) option;
  }

  (** Resumes with an answer, under the handler. *)
  val continue_with : ('c, 'a) continuation -> 'c -> ('a, 'b) handler -> 'b

  (** Resumes by raising an exception, under the handler. *)
  val discontinue_with : ('c, 'a) continuation -> exn -> ('a, 'b) handler -> 'b

  (** As [discontinue_with], with the backtrace that the exception already has. *)
  val discontinue_with_backtrace :
    ('a, 'b) continuation -> exn -> Printexc.raw_backtrace -> ('b, 'c) handler -> 'c

  (** Up to that many of the continuation's innermost calls. *)
  external get_callstack : ('a, 'b) continuation -> int -> Printexc.raw_backtrace
    = "caml_get_continuation_callstack"
end
