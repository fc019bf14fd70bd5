(** Effect handlers, built on the runtime's fibres. Compiled [effect] cases call the first two. *)

(** [handle body on_return on_raise on_effect] runs [body] on a new fibre, under a deep handler. *)
val handle :
  (unit -> 'a) -> ('a -> 'b) -> (exn -> 'b) -> ('c eff -> ('c, 'b) continuation -> 'b) -> 'b

(** Passes an effect to the enclosing handler, and resumes the continuation with the answer. *)
val forward : 'a eff -> ('a, 'b) continuation -> 'b

(** What to do with each way in which a fibre can stop. *)
type ('a, 'b) handler = {
  on_return : 'a -> 'b;
  on_raise : exn -> 'b;
  on_effect : 'c. 'c eff -> ('c, 'b) continuation -> 'b;
}

(** Applies a function on a new fibre. *)
val run : ('a, 'b) handler -> ('c -> 'a) -> 'c -> 'b

(** Resumes a continuation with a value, under the handler that it was captured by. *)
val continue : ('a, 'b) continuation -> 'a -> 'b

(** Resumes a continuation with an exception, likewise. *)
val discontinue : ('a, 'b) continuation -> exn -> 'b

(** The same suspended computation, whose result of type ['c] another handler will receive. *)
val with_handler : ('a, _) continuation -> ('c, 'b) handler -> ('a, 'b) continuation
