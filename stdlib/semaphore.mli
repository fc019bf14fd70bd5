(** Stocks of permits that domains take and give back. *)

(** Semaphores with any number of permits. *)
module Counting : sig
  type t

  val make : int -> t
  (** A semaphore with this many permits, which must not be negative. *)

  val release : t -> unit
  (** Adds a permit. Raises [Sys_error] past [max_int]. *)

  val acquire : t -> unit
  (** Takes a permit, waiting for one if need be. *)

  val try_acquire : t -> bool
  (** Takes a permit if there is one, and tells whether it did. *)

  val get_value : t -> int
  (** The number of permits just now. *)
end

(** Semaphores with at most one permit. *)
module Binary : sig
  type t

  val make : bool -> t
  (** A semaphore, with its permit if the argument is true. *)

  val release : t -> unit
  (** Puts the permit back, if it is not there already. *)

  val acquire : t -> unit
  (** Takes the permit, waiting for it if need be. *)

  val try_acquire : t -> bool
  (** Takes the permit if it is there, and tells whether it did. *)
end
