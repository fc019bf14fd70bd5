(** The outcomes of computations that may fail. *)

type ('a, 'e) t = ('a, 'e) result = Ok of 'a | Error of 'e

val ok : 'a -> ('a, 'e) result
(** Wraps a value in [Ok]. *)

val error : 'e -> ('a, 'e) result
(** Wraps a value in [Error]. *)

val value : ('a, 'e) result -> default:'a -> 'a
(** The value of a success, or the default. *)

val get_ok : ('a, 'e) result -> 'a
(** The value of a success. Raises [Invalid_argument] on an error. *)

val get_ok' : ('a, string) result -> 'a
(** As {!get_ok}, with the error as the exception's message. *)

val get_error : ('a, 'e) result -> 'e
(** The error. Raises [Invalid_argument] on a success. *)

val error_to_failure : ('a, string) result -> 'a
(** As {!get_ok'}, but raises [Failure]. *)

val bind : ('a, 'e) result -> ('a -> ('b, 'e) result) -> ('b, 'e) result
(** Passes a success to a function that may fail too. *)

val join : (('a, 'e) result, 'e) result -> ('a, 'e) result
(** Removes one level of nesting. *)

val map : ('a -> 'b) -> ('a, 'e) result -> ('b, 'e) result
(** Transforms a success. *)

val product : ('a, 'e) result -> ('b, 'e) result -> ('a * 'b, 'e) result
(** Both successes, or the first error. *)

val map_error : ('e -> 'f) -> ('a, 'e) result -> ('a, 'f) result
(** Transforms an error. *)

val fold : ok:('a -> 'c) -> error:('e -> 'c) -> ('a, 'e) result -> 'c
(** Applies the function for the case at hand. *)

val retract : ('a, 'a) result -> 'a
(** The content of either case. *)

val iter : ('a -> unit) -> ('a, 'e) result -> unit
(** Calls a function on a success. *)

val iter_error : ('e -> unit) -> ('a, 'e) result -> unit
(** Calls a function on an error. *)

val is_ok : ('a, 'e) result -> bool
(** Is it a success? *)

val is_error : ('a, 'e) result -> bool
(** Is it an error? *)

val equal :
  ok:('a -> 'a -> bool) -> error:('e -> 'e -> bool) -> ('a, 'e) result -> ('a, 'e) result -> bool
(** Are the cases the same and their contents equal? *)

val compare :
  ok:('a -> 'a -> int) -> error:('e -> 'e -> int) -> ('a, 'e) result -> ('a, 'e) result -> int
(** Orders successes before errors, then by content. *)

val to_option : ('a, 'e) result -> 'a option
(** The success, if any. *)

val to_list : ('a, 'e) result -> 'a list
(** A list of the success, if any. *)

val to_seq : ('a, 'e) result -> 'a Seq.t
(** A sequence of the success, if any. *)

module Syntax : sig
  val ( let* ) : ('a, 'e) result -> ('a -> ('b, 'e) result) -> ('b, 'e) result
  (** {!bind}. *)

  val ( and* ) : ('a, 'e) result -> ('b, 'e) result -> ('a * 'b, 'e) result
  (** {!product}. *)

  val ( let+ ) : ('a, 'e) result -> ('a -> 'b) -> ('b, 'e) result
  (** {!map}, with its arguments swapped. *)

  val ( and+ ) : ('a, 'e) result -> ('b, 'e) result -> ('a * 'b, 'e) result
  (** {!product}. *)
end
