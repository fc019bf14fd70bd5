(** The storage of a hash table: a fixed number of entries, chained by hash.

    Entries are numbered from 1 in the order they were added, and lie side by side in one array
    as a link, a key and a datum. A link is an integer that packs the entry's hash with the number
    of the next entry in its chain. Chains start in a byte string, which the collector never
    scans. So a binding allocates nothing, linking needs no write barrier, a key is only read
    when its hash matches, and growing never hashes a key again.

    A chain always leads to lower numbers, and every number in a store is within its capacity,
    whatever races happen: that is why no access checks its bounds. *)

type ('k, 'd) t

type entry = int

val none : entry
(** Ends a chain; less than any entry. *)

val make : chains:int -> capacity:int -> ('k, 'd) t
(** An empty store. [chains] is a power of two. *)

val copy : ('k, 'd) t -> ('k, 'd) t
(** An independent store with the same entries. *)

val compact : ('k, 'd) t -> chains:int -> capacity:int -> ('k, 'd) t
(** A new store of at least the same capacity, with the live entries in their order. *)

val clear : ('k, 'd) t -> unit
(** Removes every entry. *)

val capacity : ('k, 'd) t -> int
(** How many entries fit. *)

val used : ('k, 'd) t -> entry
(** The highest entry in use, live or not. *)

val push : ('k, 'd) t -> int -> 'k -> 'd -> bool
(** [push store hash key datum] adds an entry, or returns [false] if the store is full. *)

val first : ('k, 'd) t -> int -> entry
(** The newest entry in the chain of a hash. *)

val next_in_use : ('k, 'd) t -> buckets:int -> int -> int
(** Skips empty buckets from this one on, at most to [buckets], if each is a single chain. *)

val head : ('k, 'd) t -> int -> entry
(** The newest entry of a chain, by the chain's number; {!none} if there is no such chain. *)

val next : ('k, 'd) t -> entry -> entry
(** The entry that follows in the same chain. *)

val find : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> entry
(** [find equal store hash probe] is the newest entry whose key matches, or {!none}. *)

val find_older : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> entry -> entry
(** As {!find}, among the entries that follow the given one. *)

val remove : ('k -> 'p -> bool) -> ('k, 'd) t -> int -> 'p -> bool
(** Removes the entry that {!find} returns, and tells whether there was one. *)

val kill : ('k, 'd) t -> entry -> unit
(** Removes an entry but leaves it in its chain, where searches pass over it. *)

val is_live : ('k, 'd) t -> entry -> bool
(** Has the entry not been removed? *)

val hash : ('k, 'd) t -> entry -> int
(** The low bits of the hash that a live entry was added with. *)

val key : ('k, 'd) t -> entry -> 'k Stdlib__Slots.slot
(** The key of an entry. *)

val datum : ('k, 'd) t -> entry -> 'd Stdlib__Slots.slot
(** The datum of an entry. *)

val set_key : ('k, 'd) t -> entry -> 'k -> unit
(** Replaces a key by an equal one. *)

val set_datum : ('k, 'd) t -> entry -> 'd -> unit
(** Replaces a datum. *)
