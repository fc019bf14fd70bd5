(** The height-balanced search trees of [Set] and [Map]: the heights of siblings differ by at most
    two. Programs can see a tree's shape, by the order of callbacks and by structural comparison,
    so every operation gives the shape that OCaml's does.

    A non-empty tree also stands for the entry at its root. That is how an entry is passed and
    returned, with no need to know whether it carries a datum. *)

module type Node = sig
  type ('k, 'd) t

  val empty : ('k, 'd) t
  val is_empty : ('k, 'd) t -> bool
  val height : ('k, 'd) t -> int
  val left : ('k, 'd) t -> ('k, 'd) t
  val key : ('k, 'd) t -> 'k
  val right : ('k, 'd) t -> ('k, 'd) t

  val make : ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t -> int -> ('k, 'd) t
  (** [make left entry right height] is a new node. *)
end

module Make (N : Node) : sig
  type ('k, 'd) t := ('k, 'd) N.t

  val node : ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t
  (** [node left entry right], for subtrees that are in balance. *)

  val join : ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t
  (** As {!node}, for subtrees of any heights. *)

  val concat : ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t
  (** As {!join}, with no entry in between. *)

  val with_left : ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t
  (** The tree with a left subtree that has gained or lost at most one entry; itself if that
      subtree is physically unchanged. *)

  val with_right : ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t
  (** The mirror image of {!with_left}. *)

  val without_root : ('k, 'd) t -> ('k, 'd) t
  (** A non-empty tree less its root entry. *)

  val without_first : ('k, 'd) t -> ('k, 'd) t
  (** A non-empty tree less its least entry. *)

  val first : ('k, 'd) t -> ('k, 'd) t
  (** The least entry, or the empty tree. *)

  val last : ('k, 'd) t -> ('k, 'd) t
  (** The greatest entry, or the empty tree. *)

  val locate : ('k -> 'k -> int) -> 'k -> ('k, 'd) t -> ('k, 'd) t
  (** The entry with a key, or the empty tree. *)

  val first_such : ('k -> bool) -> ('k, 'd) t -> ('k, 'd) t
  (** The least entry that satisfies an increasing predicate, or the empty tree. *)

  val last_such : ('k -> bool) -> ('k, 'd) t -> ('k, 'd) t
  (** The greatest entry that satisfies a decreasing predicate, or the empty tree. *)

  val remove : ('k -> 'k -> int) -> 'k -> ('k, 'd) t -> ('k, 'd) t
  (** The tree without a key; itself if the key is absent. *)

  val split : ('k -> 'k -> int) -> 'k -> ('k, 'd) t -> ('k, 'd) t * ('k, 'd) t * ('k, 'd) t
  (** The entries below a key, the entry at it or the empty tree, and the entries above it. *)

  val split_under :
    ('k -> 'k -> int) -> ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t * ('k, 'd) t * ('k, 'd) t
  (** Splits the second tree at the root of the first. On a side where the first has no entries,
      the part is not built and means nothing. *)

  val cardinal : ('k, 'd) t -> int
  (** The number of entries. *)

  val fold : (('k, 'd) t -> 'acc -> 'acc) -> ('k, 'd) t -> 'acc -> 'acc
  (** Folds over the entries in increasing order. *)

  val exists : (('k, 'd) t -> bool) -> ('k, 'd) t -> bool
  (** Tries each root before its subtrees. *)

  val filter : (('k, 'd) t -> bool) -> ('k, 'd) t -> ('k, 'd) t
  (** Tests the entries in increasing order; returns the tree itself if all pass. *)

  val partition : (('k, 'd) t -> bool) -> ('k, 'd) t -> ('k, 'd) t * ('k, 'd) t
  (** The entries that pass a test and those that fail it. *)

  val compare : (('k, 'd) t -> ('k, 'd) t -> int) -> ('k, 'd) t -> ('k, 'd) t -> int
  (** Compares the entries lexicographically. *)

  val to_list : (('k, 'd) t -> 'a) -> ('k, 'd) t -> 'a list
  (** What a pure function makes of each entry, in increasing order. *)

  val to_seq : (('k, 'd) t -> 'a) -> ('k, 'd) t -> 'a Seq.t
  (** As {!to_list}, on demand. *)

  val to_rev_seq : (('k, 'd) t -> 'a) -> ('k, 'd) t -> 'a Seq.t
  (** As {!to_seq}, in decreasing order. *)

  val to_seq_from : ('k -> 'k -> int) -> (('k, 'd) t -> 'a) -> 'k -> ('k, 'd) t -> 'a Seq.t
  (** As {!to_seq}, from a key on. *)
end
