(** Pseudo-random numbers, not fit for cryptography. Each domain has its own generator, split from
    its parent's. A bound that leaves nothing to draw raises [Invalid_argument]. *)

val init : int -> unit
(** Seeds this domain's generator. *)

val full_init : int array -> unit
(** Seeds it from several integers. *)

val self_init : unit -> unit
(** Seeds it from the system's entropy. *)

val bits : unit -> int
(** Thirty random bits. *)

val int : int -> int
(** From 0 to just below a bound, which is less than 2{^30}. *)

val full_int : int -> int
(** From 0 to just below any positive bound. *)

val int_in_range : min:int -> max:int -> int
(** From [min] to [max], both included. *)

val int32 : Int32.t -> Int32.t
(** From 0 to just below the bound. *)

val int32_in_range : min:int32 -> max:int32 -> int32
(** From [min] to [max], both included. *)

val nativeint : Nativeint.t -> Nativeint.t
(** From 0 to just below the bound. *)

val nativeint_in_range : min:nativeint -> max:nativeint -> nativeint
(** From [min] to [max], both included. *)

val int64 : Int64.t -> Int64.t
(** From 0 to just below the bound. *)

val int64_in_range : min:int64 -> max:int64 -> int64
(** From [min] to [max], both included. *)

val float : float -> float
(** Between 0 and the bound. *)

val bool : unit -> bool
(** A fair coin. *)

val bits32 : unit -> Int32.t
(** 32 random bits. *)

val bits64 : unit -> Int64.t
(** 64 random bits. *)

val nativebits : unit -> Nativeint.t
(** A word of random bits. *)

(** Generators as values. *)
module State : sig
  type t

  val make : int array -> t
  (** A generator with this seed. *)

  val make_self_init : unit -> t
  (** A generator seeded from the system's entropy. *)

  val copy : t -> t
  (** A generator that will give the same numbers. *)

  val bits : t -> int
  (** {!Random.bits} from this generator. *)

  val int : t -> int -> int
  (** {!Random.int} from this generator. *)

  val full_int : t -> int -> int
  (** {!Random.full_int} from this generator. *)

  val int_in_range : t -> min:int -> max:int -> int
  (** {!Random.int_in_range} from this generator. *)

  val int32 : t -> Int32.t -> Int32.t
  (** {!Random.int32} from this generator. *)

  val int32_in_range : t -> min:int32 -> max:int32 -> int32
  (** {!Random.int32_in_range} from this generator. *)

  val nativeint : t -> Nativeint.t -> Nativeint.t
  (** {!Random.nativeint} from this generator. *)

  val nativeint_in_range : t -> min:nativeint -> max:nativeint -> nativeint
  (** {!Random.nativeint_in_range} from this generator. *)

  val int64 : t -> Int64.t -> Int64.t
  (** {!Random.int64} from this generator. *)

  val int64_in_range : t -> min:int64 -> max:int64 -> int64
  (** {!Random.int64_in_range} from this generator. *)

  val float : t -> float -> float
  (** {!Random.float} from this generator. *)

  val bool : t -> bool
  (** {!Random.bool} from this generator. *)

  val bits32 : t -> Int32.t
  (** {!Random.bits32} from this generator. *)

  val bits64 : t -> Int64.t
  (** {!Random.bits64} from this generator. *)

  val nativebits : t -> Nativeint.t
  (** {!Random.nativebits} from this generator. *)

  val split : t -> t
  (** A new, independent generator; the given one advances. *)

  val to_binary_string : t -> string
  (** Saves a generator. *)

  val of_binary_string : string -> t
  (** Restores a saved generator. Raises [Failure] on anything else. *)
end

val get_state : unit -> State.t
(** A copy of this domain's generator. *)

val set_state : State.t -> unit
(** Makes this domain's generator a copy of the given one. *)

val split : unit -> State.t
(** {!State.split} on this domain's generator. *)
