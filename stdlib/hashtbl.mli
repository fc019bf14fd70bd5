(** Mutable hash tables. A new binding of a key hides the older ones until it is removed. *)

[@@@warning "-53"]

[@@@alert unsynchronized_access "Unsynchronized accesses to hash tables are a programming error."]

[@@@warning "+53"]

type (!'a, !'b) t

val create : ?random:bool -> int -> ('a, 'b) t
(** An empty table, sized for about so many bindings; it grows as needed. *)

val clear : ('a, 'b) t -> unit
(** Removes every binding. *)

val reset : ('a, 'b) t -> unit
(** As {!clear}, and returns to the initial size. *)

val copy : ('a, 'b) t -> ('a, 'b) t
(** An independent table with the same bindings. *)

val add : ('a, 'b) t -> 'a -> 'b -> unit
(** Adds a binding, hiding any other of the same key. *)

val find : ('a, 'b) t -> 'a -> 'b
(** The current datum of a key. Raises [Not_found]. *)

val find_opt : ('a, 'b) t -> 'a -> 'b option
(** As {!find}, returning an option. *)

val find_all : ('a, 'b) t -> 'a -> 'b list
(** The current and hidden data of a key, newest first. *)

val mem : ('a, 'b) t -> 'a -> bool
(** Is the key bound? *)

val remove : ('a, 'b) t -> 'a -> unit
(** Removes the current binding of a key, if any, uncovering the previous one. *)

val replace : ('a, 'b) t -> 'a -> 'b -> unit
(** Overwrites the current binding of a key, or adds one. *)

val iter : ('a -> 'b -> unit) -> ('a, 'b) t -> unit
(** Calls a function on each binding, newest first for one key. It should not change the table. *)

val filter_map_inplace : ('a -> 'b -> 'b option) -> ('a, 'b) t -> unit
(** Replaces each datum by its image, and removes the binding on [None]. *)

val fold : ('a -> 'b -> 'acc -> 'acc) -> ('a, 'b) t -> 'acc -> 'acc
(** Accumulates over the bindings, in the order of {!iter}. *)

val length : ('a, 'b) t -> int
(** The number of bindings, hidden ones included. *)

val randomize : unit -> unit
(** Gives tables created from now on a random seed by default, against crafted collisions. *)

val is_randomized : unit -> bool
(** Do new tables get a random seed by default? *)

val rebuild : ?random:bool -> ('a, 'b) t -> ('a, 'b) t
(** A copy with every key hashed afresh, under a new seed if [random]. *)

type statistics = {
  num_bindings : int;
  num_buckets : int;
  max_bucket_length : int;
  bucket_histogram : int array;
}

val stats : ('a, 'b) t -> statistics
(** How the bindings are spread over buckets. *)

val to_seq : ('a, 'b) t -> ('a * 'b) Seq.t
(** The bindings, in the order of {!iter}. *)

val to_seq_keys : ('a, _) t -> 'a Seq.t
(** The keys of {!to_seq}. *)

val to_seq_values : (_, 'b) t -> 'b Seq.t
(** The data of {!to_seq}. *)

val add_seq : ('a, 'b) t -> ('a * 'b) Seq.t -> unit
(** Calls {!add} on each binding in turn. *)

val replace_seq : ('a, 'b) t -> ('a * 'b) Seq.t -> unit
(** Calls {!replace} on each binding in turn. *)

val of_seq : ('a * 'b) Seq.t -> ('a, 'b) t
(** A table of the bindings; the last one of a key wins. *)

module type HashedType = sig
  type t

  val equal : t -> t -> bool
  (** Are two keys the same? *)

  val hash : t -> int
  (** Must give equal keys the same number. *)
end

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

  val iter : (key -> 'a -> unit) -> 'a t -> unit
  (** Calls a function on each binding, newest first for one key. It should not change the table. *)

  val filter_map_inplace : (key -> 'a -> 'a option) -> 'a t -> unit
  (** Replaces each datum by its image, and removes the binding on [None]. *)

  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  (** Accumulates over the bindings, in the order of {!iter}. *)

  val length : 'a t -> int
  (** The number of bindings, hidden ones included. *)

  val stats : 'a t -> statistics
  (** How the bindings are spread over buckets. *)

  val to_seq : 'a t -> (key * 'a) Seq.t
  (** The bindings, in the order of {!iter}. *)

  val to_seq_keys : _ t -> key Seq.t
  (** The keys of {!to_seq}. *)

  val to_seq_values : 'a t -> 'a Seq.t
  (** The data of {!to_seq}. *)

  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  (** Calls {!add} on each binding in turn. *)

  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  (** Calls {!replace} on each binding in turn. *)

  val of_seq : (key * 'a) Seq.t -> 'a t
  (** A table of the bindings; the last one of a key wins. *)
end

module Make (H : HashedType) : S with type key = H.t

module type SeededHashedType = sig
  type t

  val equal : t -> t -> bool
  (** Are two keys the same? *)

  val seeded_hash : int -> t -> int
  (** Must give equal keys the same number, for any one seed. *)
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

  val iter : (key -> 'a -> unit) -> 'a t -> unit
  (** Calls a function on each binding, newest first for one key. It should not change the table. *)

  val filter_map_inplace : (key -> 'a -> 'a option) -> 'a t -> unit
  (** Replaces each datum by its image, and removes the binding on [None]. *)

  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  (** Accumulates over the bindings, in the order of {!iter}. *)

  val length : 'a t -> int
  (** The number of bindings, hidden ones included. *)

  val stats : 'a t -> statistics
  (** How the bindings are spread over buckets. *)

  val to_seq : 'a t -> (key * 'a) Seq.t
  (** The bindings, in the order of {!iter}. *)

  val to_seq_keys : _ t -> key Seq.t
  (** The keys of {!to_seq}. *)

  val to_seq_values : 'a t -> 'a Seq.t
  (** The data of {!to_seq}. *)

  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  (** Calls {!add} on each binding in turn. *)

  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  (** Calls {!replace} on each binding in turn. *)

  val of_seq : (key * 'a) Seq.t -> 'a t
  (** A table of the bindings; the last one of a key wins. *)
end

module MakeSeeded (H : SeededHashedType) : SeededS with type key = H.t

val hash : 'a -> int
(** A non-negative structural hash, which looks at a bounded part of the value. *)

val seeded_hash : int -> 'a -> int
(** As {!hash}, with a seed. *)

val hash_param : int -> int -> 'a -> int
(** As {!hash}, with bounds on the meaningful parts and on all parts that are visited. *)

val seeded_hash_param : int -> int -> int -> 'a -> int
(** As {!hash_param}, with a seed. *)
