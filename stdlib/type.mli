(** Witnesses that two types are equal. *)

type (_, _) eq = Equal : ('a, 'a) eq

module Id : sig
  type !'a t

  val make : unit -> 'a t
  (** An identifier unlike any other. *)

  val uid : 'a t -> int
  (** A number that only this identifier has. *)

  val provably_equal : 'a t -> 'b t -> ('a, 'b) eq option
  (** A proof that the types agree, if both identifiers are the same one. *)
end
