(** Computations that run at most once, when first needed. Do not force one from two domains at a
    time. *)

type 'a t = 'a CamlinternalLazy.t

exception Undefined
(** A lazy value was forced while it was being computed. *)

external force : 'a t -> 'a = "%lazy_force"
(** Computes the value if need be. An exception is remembered, and raised again each time. *)

val map : ('a -> 'b) -> 'a t -> 'b t
(** Suspends the function's call on the forced value. *)

val is_val : 'a t -> bool
(** Whether the value has been computed, without an exception. *)

val from_val : 'a -> 'a t
(** A lazy value that is already computed. *)

val map_val : ('a -> 'b) -> 'a t -> 'b t
(** Like {!map}, but calls the function now if the value is already computed. *)

val from_fun : (unit -> 'a) -> 'a t
(** Suspends a call to the function. *)

val force_val : 'a t -> 'a
(** Like {!force}, but after an exception, forcing again raises {!Undefined}. *)
