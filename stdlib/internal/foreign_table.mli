(** Reads the hash tables that ocamlopt's programs have marshalled, which have OCaml's layout. *)

type (!'k, !'d) t

val is_foreign : Obj.t -> bool
(** Tells such a table from a [Hash_table.t]. *)

val buckets : ('k, 'd) t -> int
(** The number of buckets, rounded up to a power of two. *)

val seed : ('k, 'd) t -> int option
(** [None] in a table from before OCaml 4.00, which had another hash function. *)

val iter : (int -> 'k -> 'd -> unit) -> ('k, 'd) t -> unit
(** Passes the number of each binding's bucket too. Within a bucket, the oldest comes first. *)
