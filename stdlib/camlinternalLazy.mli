(** Internal: what compiled code calls to force a lazy value. *)

type 'a t = 'a lazy_t

exception Undefined
(** A lazy value was forced while it was being computed. *)

val force_lazy_block : 'a lazy_t -> 'a
(** Computes a value whose tag is [Obj.lazy_tag] or [Obj.forcing_tag]. *)

val force_gen : only_val:bool -> 'a lazy_t -> 'a
(** Forces any lazy value. With [only_val], an exception is not remembered. *)

val indirect : 'a lazy_t -> 'a lazy_t
(** A new suspension that forces the given one. *)

val has_rivals : bool ref
(** Set before a second domain starts, which makes forcing atomic. *)
