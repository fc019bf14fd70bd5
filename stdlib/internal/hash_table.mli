(** The one hash table behind [Hashtbl], [Weak.Make] and [Ephemeron]. Callers pass the hash, and
    an equality between a stored key and the probe that is looked for.

    Programs see a table as OCaml's: a power of two of buckets, doubled when they hold more than
    two bindings each, and traversed in order with the newest binding of each first. Inside, each
    bucket is spread over up to four chains to keep searches short; traversals merge them. *)

type (!'k, !'d) t

type statistics = {
  num_bindings : int;
  num_buckets : int;
  max_bucket_length : int;
  bucket_histogram : int array;
}

val create : seed:int -> int -> ('k, 'd) t
(** An empty table for about so many bindings. *)

val create_like : seed:int -> ('k, 'd) t -> ('k, 'd) t
(** An empty table with as many buckets as another, now and after {!reset}. *)

val seed : ('k, 'd) t -> int
(** The seed given at creation. *)

val length : ('k, 'd) t -> int
(** The number of bindings. *)

val buckets : ('k, 'd) t -> int
(** The number of buckets. *)

val clear : ('k, 'd) t -> unit
(** Removes every binding. *)

val reset : ('k, 'd) t -> unit
(** Removes every binding and returns to the initial size. *)

val copy : ('k, 'd) t -> ('k, 'd) t
(** An independent table with the same bindings. *)

val make_native : (int -> 'k -> int) -> ('k, 'd) t -> unit
(** If the table was unmarshalled with OCaml's layout, converts it in place, given the seeded hash.
    Of the other functions, only {!length} and {!readable} accept such a table. *)

val readable : ('k, 'd) t -> ('k, 'd) t
(** The table itself; or, if it has OCaml's layout, a copy that is fit for traversal. *)

val is_foreign : ('k, 'd) t -> bool
(** Has it OCaml's layout? *)

val is_crowded : ('k, 'd) t -> bool
(** Would one more binding double the buckets? *)

val double : ('k, 'd) t -> unit
(** Doubles the buckets now. *)

val add : ('k, 'd) t -> int -> 'k -> 'd -> unit
(** [add table hash key datum] adds a binding that hides older ones. *)

val replace : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> 'k -> 'd -> unit
(** Overwrites the newest matching binding, or adds one. *)

val remove : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> unit
(** Removes the newest matching binding, if any. *)

val find_opt : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> 'd option
(** The datum of the newest matching binding. *)

val find : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> 'd
(** As {!find_opt}, but raises [Not_found]. *)

val find_all : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> 'd list
(** The data of all matching bindings, newest first. *)

val mem : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> bool
(** Does any binding match? *)

val fold : ('k -> 'd -> 'acc -> 'acc) -> ('k, 'd) t -> 'acc -> 'acc
(** Folds over the bindings, bucket by bucket. *)

val iter_by_age : (int -> 'k -> 'd -> unit) -> ('k, 'd) t -> unit
(** Visits each binding with its hash, oldest first. *)

val filter_map_inplace : ('k -> 'd -> 'd option) -> ('k, 'd) t -> unit
(** Replaces or removes each binding, in the order of {!fold}. *)

val to_seq : ('k -> 'd -> 'a) -> ('k, 'd) t -> 'a Seq.t
(** What a function makes of each binding, in the order of {!fold}. *)

val bucket_lengths : ('k -> bool) -> ('k, 'd) t -> int array
(** How many keys of each bucket satisfy a predicate. *)

val stats : ('k -> bool) -> ('k, 'd) t -> statistics
(** A summary of {!bucket_lengths}. *)
