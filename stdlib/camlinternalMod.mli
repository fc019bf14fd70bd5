(** Internal: what compiled code calls to tie recursive modules together. *)

(** What a field of a module holds. *)
type shape = Function | Lazy | Class | Module of shape array | Value of Obj.t

val init_mod : string * int * int -> shape -> Obj.t
(** A module of placeholders, which raise [Undefined_recursive_module] with the given position. *)

val update_mod : shape -> Obj.t -> Obj.t -> unit
(** [update_mod shape placeholder definition] makes the placeholder behave as the definition. *)
