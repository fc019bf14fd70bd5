(** The order of a table's traversals: bucket by bucket, and in each the newest entry first.

    A bucket is up to four of the store's chains. Merging them mispredicts at every bucket, so a
    traversal that has come some way sorts the remaining entries by counting. It goes back to
    merging if the store changes. *)

module Store := Stdlib__Hash_store

type cursors = Store.entry * Store.entry * Store.entry * Store.entry
(** What is left of each chain of one bucket. *)

val exhausted : cursors
(** Nothing is left. *)

val enter : ('k, 'd) Store.t -> buckets:int -> int -> cursors
(** The start of a bucket. *)

val newest : cursors -> Store.entry
(** The next entry to visit, or {!Store.none}. *)

val past : ('k, 'd) Store.t -> Store.entry -> cursors -> cursors
(** Moves past the {!newest} entry. *)

type ('k, 'd) t
(** A traversal. *)

val start : ('k, 'd) Store.t -> buckets:int -> ('k, 'd) t
(** One that has visited nothing. *)

val next : ('k, 'd) t -> ('k, 'd) Store.t -> Store.entry
(** The next entry, live or not, or {!Store.none}. From the next bucket on, entries are those of the
    given store. *)

val store : ('k, 'd) t -> ('k, 'd) Store.t
(** The store that the latest entry is of. *)
