(** Data that stays alive only as long as its keys do, and hash tables made of it. *)

[@@@alert unsynchronized_access
  "Unsynchronized accesses to weak hash tables are a programming error."]

module type S = sig
  type key

  type !'a t

  val create : int -> 'a t
  (** An empty table, sized for about so many bindings; it grows as needed. *)

  val clear : 'a t -> unit
  (** Removes every binding. *)

  val reset : 'a t -> unit
  (** As {!clear}, and returns to the initial size. *)

  val copy : 'a t -> 'a t
  (** An independent table with the same bindings. *)

  val add : 'a t -> key -> 'a -> unit
  (** Adds a binding, hiding any other of the same key. *)

  val remove : 'a t -> key -> unit
  (** Removes the current binding of a key, if any, uncovering the previous one. *)

  val find : 'a t -> key -> 'a
  (** The current datum of a key. Raises [Not_found]. *)

  val find_opt : 'a t -> key -> 'a option
  (** As {!find}, returning an option. *)

  val find_all : 'a t -> key -> 'a list
  (** The current and hidden data of a key, newest first. *)

  val replace : 'a t -> key -> 'a -> unit
  (** Overwrites the current binding of a key, or adds one. *)

  val mem : 'a t -> key -> bool
  (** Is the key bound? *)

  val length : 'a t -> int
  (** The number of bindings, counting dead ones until they are cleaned. *)

  val stats : 'a t -> Hashtbl.statistics
  (** How the bindings are spread over buckets. *)

  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  (** Calls {!add} on each binding in turn. *)

  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  (** Calls {!replace} on each binding in turn. *)

  val of_seq : (key * 'a) Seq.t -> 'a t
  (** A table of the bindings; the last one of a key wins. *)

  val clean : 'a t -> unit
  (** Drops the bindings whose keys were collected. Growing the table does so too. *)

  val stats_alive : 'a t -> Hashtbl.statistics
  (** As {!stats}, counting only the bindings whose keys are alive. *)
end

module type SeededS = sig
  type key

  type !'a t

  val create : ?random:bool -> int -> 'a t
  (** An empty table, sized for about so many bindings; it grows as needed. *)

  val clear : 'a t -> unit
  (** Removes every binding. *)

  val reset : 'a t -> unit
  (** As {!clear}, and returns to the initial size. *)

  val copy : 'a t -> 'a t
  (** An independent table with the same bindings. *)

  val add : 'a t -> key -> 'a -> unit
  (** Adds a binding, hiding any other of the same key. *)

  val remove : 'a t -> key -> unit
  (** Removes the current binding of a key, if any, uncovering the previous one. *)

  val find : 'a t -> key -> 'a
  (** The current datum of a key. Raises [Not_found]. *)

  val find_opt : 'a t -> key -> 'a option
  (** As {!find}, returning an option. *)

  val find_all : 'a t -> key -> 'a list
  (** The current and hidden data of a key, newest first. *)

  val replace : 'a t -> key -> 'a -> unit
  (** Overwrites the current binding of a key, or adds one. *)

  val mem : 'a t -> key -> bool
  (** Is the key bound? *)

  val length : 'a t -> int
  (** The number of bindings, counting dead ones until they are cleaned. *)

  val stats : 'a t -> Hashtbl.statistics
  (** How the bindings are spread over buckets. *)

  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  (** Calls {!add} on each binding in turn. *)

  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  (** Calls {!replace} on each binding in turn. *)

  val of_seq : (key * 'a) Seq.t -> 'a t
  (** A table of the bindings; the last one of a key wins. *)

  val clean : 'a t -> unit
  (** Drops the bindings whose keys were collected. Growing the table does so too. *)

  val stats_alive : 'a t -> Hashtbl.statistics
  (** As {!stats}, counting only the bindings whose keys are alive. *)
end

module K1 : sig
  type ('k, 'd) t

  val make : 'k -> 'd -> ('k, 'd) t
  (** An ephemeron that holds a datum for as long as every key lives. *)

  val query : ('k, 'd) t -> 'k -> 'd option
  (** The datum, if given physically the keys that the ephemeron was made with. *)

  module Make (H : Hashtbl.HashedType) : S with type key = H.t

  module MakeSeeded (H : Hashtbl.SeededHashedType) : SeededS with type key = H.t

  module Bucket : sig
    type ('k, 'd) t

    val make : unit -> ('k, 'd) t
    (** An empty list of ephemerons, searched by physical equality. *)

    val add : ('k, 'd) t -> 'k -> 'd -> unit
    (** Adds an ephemeron in front. *)

    val remove : ('k, 'd) t -> 'k -> unit
    (** Removes the newest ephemeron that matches, if any. *)

    val find : ('k, 'd) t -> 'k -> 'd option
    (** The datum of the newest ephemeron that matches, if any. *)

    val length : ('k, 'd) t -> int
    (** The number of ephemerons, dead ones included. *)

    val clear : ('k, 'd) t -> unit
    (** Removes every ephemeron. *)
  end
end

module K2 : sig
  type ('k1, 'k2, 'd) t

  val make : 'k1 -> 'k2 -> 'd -> ('k1, 'k2, 'd) t
  (** An ephemeron that holds a datum for as long as every key lives. *)

  val query : ('k1, 'k2, 'd) t -> 'k1 -> 'k2 -> 'd option
  (** The datum, if given physically the keys that the ephemeron was made with. *)

  module Make (H1 : Hashtbl.HashedType) (H2 : Hashtbl.HashedType) : S with type key = H1.t * H2.t

  module MakeSeeded (H1 : Hashtbl.SeededHashedType) (H2 : Hashtbl.SeededHashedType) :
    SeededS with type key = H1.t * H2.t

  module Bucket : sig
    type ('k1, 'k2, 'd) t

    val make : unit -> ('k1, 'k2, 'd) t
    (** An empty list of ephemerons, searched by physical equality. *)

    val add : ('k1, 'k2, 'd) t -> 'k1 -> 'k2 -> 'd -> unit
    (** Adds an ephemeron in front. *)

    val remove : ('k1, 'k2, 'd) t -> 'k1 -> 'k2 -> unit
    (** Removes the newest ephemeron that matches, if any. *)

    val find : ('k1, 'k2, 'd) t -> 'k1 -> 'k2 -> 'd option
    (** The datum of the newest ephemeron that matches, if any. *)

    val length : ('k1, 'k2, 'd) t -> int
    (** The number of ephemerons, dead ones included. *)

    val clear : ('k1, 'k2, 'd) t -> unit
    (** Removes every ephemeron. *)
  end
end

module Kn : sig
  type ('k, 'd) t

  val make : 'k array -> 'd -> ('k, 'd) t
  (** An ephemeron that holds a datum for as long as every key lives. *)

  val query : ('k, 'd) t -> 'k array -> 'd option
  (** The datum, if given physically the keys that the ephemeron was made with. *)

  module Make (H : Hashtbl.HashedType) : S with type key = H.t array

  module MakeSeeded (H : Hashtbl.SeededHashedType) : SeededS with type key = H.t array

  module Bucket : sig
    type ('k, 'd) t

    val make : unit -> ('k, 'd) t
    (** An empty list of ephemerons, searched by physical equality. *)

    val add : ('k, 'd) t -> 'k array -> 'd -> unit
    (** Adds an ephemeron in front. *)

    val remove : ('k, 'd) t -> 'k array -> unit
    (** Removes the newest ephemeron that matches, if any. *)

    val find : ('k, 'd) t -> 'k array -> 'd option
    (** The datum of the newest ephemeron that matches, if any. *)

    val length : ('k, 'd) t -> int
    (** The number of ephemerons, dead ones included. *)

    val clear : ('k, 'd) t -> unit
    (** Removes every ephemeron. *)
  end
end
