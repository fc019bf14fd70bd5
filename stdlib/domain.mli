(** Threads of execution that run in parallel. *)

[@@@alert unstable "Domain is not final: a later release may change it."]

type !'a t
(** A domain whose result has type ['a]. *)

val spawn : (unit -> 'a) -> 'a t
(** Runs the function in a new domain. Raises [Failure] if none can be started. *)

val join : 'a t -> 'a
(** Waits for a domain to end, then returns its result or raises its exception. *)

type id = private int
(** No two domains of a run have the same. *)

val get_id : 'a t -> id
(** The identifier of a domain. *)

val self : unit -> id
(** The identifier of the calling domain. *)

val before_first_spawn : (unit -> unit) -> unit
(** Registers a function to run before the first {!spawn}. Raises [Invalid_argument] after it. *)

val at_exit : (unit -> unit) -> unit
(** Registers a function to run when the calling domain ends. The latest runs first. *)

val cpu_relax : unit -> unit
(** Tells the processor that this is a busy wait. *)

val is_main_domain : unit -> bool
(** Whether the program started in the calling domain. *)

val recommended_domain_count : unit -> int
(** How many domains can usefully run at once. *)

val self_index : unit -> int
(** A small number that no other running domain has; it is reused later. *)

(** Variables that have a separate value in each domain. *)
module DLS : sig
  type 'a key

  val new_key : ?split_from_parent:('a -> 'a) -> (unit -> 'a) -> 'a key
  (** A variable, initialised on first use in each domain, or with [split_from_parent] from the
      parent's value at the spawn. *)

  val get : 'a key -> 'a
  (** The value in the calling domain. *)

  val set : 'a key -> 'a -> unit
  (** Changes the value in the calling domain. *)
end
