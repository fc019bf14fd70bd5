(** Immutable sets of ordered elements, as balanced trees. *)

module type OrderedType = sig
  type t

  val compare : t -> t -> int
  (** A total order: negative, zero or positive. *)
end

module type S = sig
  type elt

  type t

  val empty : t
  (** No elements. *)

  val add : elt -> t -> t
  (** The set with an element; itself if the element is present. *)

  val singleton : elt -> t
  (** Just one element. *)

  val remove : elt -> t -> t
  (** The set without an element; itself if the element is absent. *)

  val union : t -> t -> t
  (** The elements of either set. *)

  val inter : t -> t -> t
  (** The elements of both sets. *)

  val disjoint : t -> t -> bool
  (** Do the sets share nothing? *)

  val diff : t -> t -> t
  (** The elements of the first set that the second lacks. *)

  val cardinal : t -> int
  (** The number of elements, in linear time. *)

  val elements : t -> elt list
  (** The elements in increasing order. *)

  val min_elt : t -> elt
  (** The least element. Raises [Not_found]. *)

  val min_elt_opt : t -> elt option
  (** As {!min_elt}, returning an option. *)

  val max_elt : t -> elt
  (** The greatest element. Raises [Not_found]. *)

  val max_elt_opt : t -> elt option
  (** As {!max_elt}, returning an option. *)

  val choose : t -> elt
  (** Some element, the same for equal sets. Raises [Not_found]. *)

  val choose_opt : t -> elt option
  (** As {!choose}, returning an option. *)

  val find : elt -> t -> elt
  (** The set's own element that equals a value. Raises [Not_found]. *)

  val find_opt : elt -> t -> elt option
  (** As {!find}, returning an option. *)

  val find_first : (elt -> bool) -> t -> elt
  (** The least element that passes an increasing test. Raises [Not_found]. *)

  val find_first_opt : (elt -> bool) -> t -> elt option
  (** As {!find_first}, returning an option. *)

  val find_last : (elt -> bool) -> t -> elt
  (** The greatest element that passes a decreasing test. Raises [Not_found]. *)

  val find_last_opt : (elt -> bool) -> t -> elt option
  (** As {!find_last}, returning an option. *)

  val iter : (elt -> unit) -> t -> unit
  (** Calls a function on each element, in increasing order. *)

  val fold : (elt -> 'acc -> 'acc) -> t -> 'acc -> 'acc
  (** Accumulates over the elements, in increasing order. *)

  val map : (elt -> elt) -> t -> t
  (** The set of images; the set itself if each is physically its element. *)

  val filter : (elt -> bool) -> t -> t
  (** The elements that pass; the set itself if all do. *)

  val filter_map : (elt -> elt option) -> t -> t
  (** As {!map}, leaving out each [None]. *)

  val partition : (elt -> bool) -> t -> t * t
  (** The elements that pass and those that fail. *)

  val split : elt -> t -> t * bool * t
  (** The elements below a value, whether it is present, and the elements above it. *)

  val is_empty : t -> bool
  (** Are there no elements? *)

  val mem : elt -> t -> bool
  (** Is the value an element? *)

  val equal : t -> t -> bool
  (** Are the elements the same? *)

  val compare : t -> t -> int
  (** A total order on sets. *)

  val subset : t -> t -> bool
  (** Is each element of the first set in the second? *)

  val for_all : (elt -> bool) -> t -> bool
  (** Do all elements pass? Stops at the first that fails. *)

  val exists : (elt -> bool) -> t -> bool
  (** Does some element pass? Stops at the first that does. *)

  val to_list : t -> elt list
  (** Another name for {!elements}. *)

  val of_list : elt list -> t
  (** Collects the elements of a list. *)

  val to_seq_from : elt -> t -> elt Seq.t
  (** As {!to_seq}, from a value on. *)

  val to_seq : t -> elt Seq.t
  (** The elements in order, on demand. *)

  val to_rev_seq : t -> elt Seq.t
  (** As {!to_seq}, in decreasing order. *)

  val add_seq : elt Seq.t -> t -> t
  (** Adds each element of a sequence. *)

  val of_seq : elt Seq.t -> t
  (** Collects the elements of a finite sequence. *)
end

module Make (Ord : OrderedType) : S with type elt = Ord.t
