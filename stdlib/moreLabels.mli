(** [Hashtbl], [Map] and [Set], with labelled arguments. *)

module Hashtbl : sig
  [@@@warning "-53"]

  [@@@alert unsynchronized_access "Unsynchronized accesses to hash tables are a programming error."]

  [@@@warning "+53"]

  type (!'a, !'b) t = ('a, 'b) Hashtbl.t

  val create : ?random:bool -> int -> ('a, 'b) t
  (** See {!Stdlib.Hashtbl.create}. *)

  val clear : ('a, 'b) t -> unit
  (** See {!Stdlib.Hashtbl.clear}. *)

  val reset : ('a, 'b) t -> unit
  (** See {!Stdlib.Hashtbl.reset}. *)

  val copy : ('a, 'b) t -> ('a, 'b) t
  (** See {!Stdlib.Hashtbl.copy}. *)

  val add : ('a, 'b) t -> key:'a -> data:'b -> unit
  (** See {!Stdlib.Hashtbl.add}. *)

  val find : ('a, 'b) t -> 'a -> 'b
  (** See {!Stdlib.Hashtbl.find}. *)

  val find_opt : ('a, 'b) t -> 'a -> 'b option
  (** See {!Stdlib.Hashtbl.find_opt}. *)

  val find_all : ('a, 'b) t -> 'a -> 'b list
  (** See {!Stdlib.Hashtbl.find_all}. *)

  val mem : ('a, 'b) t -> 'a -> bool
  (** See {!Stdlib.Hashtbl.mem}. *)

  val remove : ('a, 'b) t -> 'a -> unit
  (** See {!Stdlib.Hashtbl.remove}. *)

  val replace : ('a, 'b) t -> key:'a -> data:'b -> unit
  (** See {!Stdlib.Hashtbl.replace}. *)

  val iter : f:(key:'a -> data:'b -> unit) -> ('a, 'b) t -> unit
  (** See {!Stdlib.Hashtbl.iter}. *)

  val filter_map_inplace : f:(key:'a -> data:'b -> 'b option) -> ('a, 'b) t -> unit
  (** See {!Stdlib.Hashtbl.filter_map_inplace}. *)

  val fold : f:(key:'a -> data:'b -> 'acc -> 'acc) -> ('a, 'b) t -> init:'acc -> 'acc
  (** See {!Stdlib.Hashtbl.fold}. *)

  val length : ('a, 'b) t -> int
  (** See {!Stdlib.Hashtbl.length}. *)

  val randomize : unit -> unit
  (** See {!Stdlib.Hashtbl.randomize}. *)

  val is_randomized : unit -> bool
  (** See {!Stdlib.Hashtbl.is_randomized}. *)

  val rebuild : ?random:bool -> ('a, 'b) t -> ('a, 'b) t
  (** See {!Stdlib.Hashtbl.rebuild}. *)

  type statistics = Hashtbl.statistics = {
    num_bindings : int;
    num_buckets : int;
    max_bucket_length : int;
    bucket_histogram : int array;
  }

  val stats : ('a, 'b) t -> statistics
  (** See {!Stdlib.Hashtbl.stats}. *)

  val to_seq : ('a, 'b) t -> ('a * 'b) Seq.t
  (** See {!Stdlib.Hashtbl.to_seq}. *)

  val to_seq_keys : ('a, _) t -> 'a Seq.t
  (** See {!Stdlib.Hashtbl.to_seq_keys}. *)

  val to_seq_values : (_, 'b) t -> 'b Seq.t
  (** See {!Stdlib.Hashtbl.to_seq_values}. *)

  val add_seq : ('a, 'b) t -> ('a * 'b) Seq.t -> unit
  (** See {!Stdlib.Hashtbl.add_seq}. *)

  val replace_seq : ('a, 'b) t -> ('a * 'b) Seq.t -> unit
  (** See {!Stdlib.Hashtbl.replace_seq}. *)

  val of_seq : ('a * 'b) Seq.t -> ('a, 'b) t
  (** See {!Stdlib.Hashtbl.of_seq}. *)

  module type HashedType = sig
    type t

    val equal : t -> t -> bool
    (** See {!Stdlib.Hashtbl.HashedType.equal}. *)

    val hash : t -> int
    (** See {!Stdlib.Hashtbl.HashedType.hash}. *)
  end

  module type S = sig
    type key

    type !'a t

    val create : int -> 'a t
    (** See {!Stdlib.Hashtbl.S.create}. *)

    val clear : 'a t -> unit
    (** See {!Stdlib.Hashtbl.S.clear}. *)

    val reset : 'a t -> unit
    (** See {!Stdlib.Hashtbl.S.reset}. *)

    val copy : 'a t -> 'a t
    (** See {!Stdlib.Hashtbl.S.copy}. *)

    val add : 'a t -> key:key -> data:'a -> unit
    (** See {!Stdlib.Hashtbl.S.add}. *)

    val remove : 'a t -> key -> unit
    (** See {!Stdlib.Hashtbl.S.remove}. *)

    val find : 'a t -> key -> 'a
    (** See {!Stdlib.Hashtbl.S.find}. *)

    val find_opt : 'a t -> key -> 'a option
    (** See {!Stdlib.Hashtbl.S.find_opt}. *)

    val find_all : 'a t -> key -> 'a list
    (** See {!Stdlib.Hashtbl.S.find_all}. *)

    val replace : 'a t -> key:key -> data:'a -> unit
    (** See {!Stdlib.Hashtbl.S.replace}. *)

    val mem : 'a t -> key -> bool
    (** See {!Stdlib.Hashtbl.S.mem}. *)

    val iter : f:(key:key -> data:'a -> unit) -> 'a t -> unit
    (** See {!Stdlib.Hashtbl.S.iter}. *)

    val filter_map_inplace : f:(key:key -> data:'a -> 'a option) -> 'a t -> unit
    (** See {!Stdlib.Hashtbl.S.filter_map_inplace}. *)

    val fold : f:(key:key -> data:'a -> 'acc -> 'acc) -> 'a t -> init:'acc -> 'acc
    (** See {!Stdlib.Hashtbl.S.fold}. *)

    val length : 'a t -> int
    (** See {!Stdlib.Hashtbl.S.length}. *)

    val stats : 'a t -> statistics
    (** See {!Stdlib.Hashtbl.S.stats}. *)

    val to_seq : 'a t -> (key * 'a) Seq.t
    (** See {!Stdlib.Hashtbl.S.to_seq}. *)

    val to_seq_keys : _ t -> key Seq.t
    (** See {!Stdlib.Hashtbl.S.to_seq_keys}. *)

    val to_seq_values : 'a t -> 'a Seq.t
    (** See {!Stdlib.Hashtbl.S.to_seq_values}. *)

    val add_seq : 'a t -> (key * 'a) Seq.t -> unit
    (** See {!Stdlib.Hashtbl.S.add_seq}. *)

    val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
    (** See {!Stdlib.Hashtbl.S.replace_seq}. *)

    val of_seq : (key * 'a) Seq.t -> 'a t
    (** See {!Stdlib.Hashtbl.S.of_seq}. *)
  end

  module Make : functor (H : HashedType) -> S
    with type key = H.t and type 'a t = 'a Hashtbl.Make(H).t

  module type SeededHashedType = sig
    type t

    val equal : t -> t -> bool
    (** See {!Stdlib.Hashtbl.SeededHashedType.equal}. *)

    val seeded_hash : int -> t -> int
    (** See {!Stdlib.Hashtbl.SeededHashedType.seeded_hash}. *)
  end

  module type SeededS = sig
    type key

    type !'a t

    val create : ?random:bool -> int -> 'a t
    (** See {!Stdlib.Hashtbl.SeededS.create}. *)

    val clear : 'a t -> unit
    (** See {!Stdlib.Hashtbl.SeededS.clear}. *)

    val reset : 'a t -> unit
    (** See {!Stdlib.Hashtbl.SeededS.reset}. *)

    val copy : 'a t -> 'a t
    (** See {!Stdlib.Hashtbl.SeededS.copy}. *)

    val add : 'a t -> key:key -> data:'a -> unit
    (** See {!Stdlib.Hashtbl.SeededS.add}. *)

    val remove : 'a t -> key -> unit
    (** See {!Stdlib.Hashtbl.SeededS.remove}. *)

    val find : 'a t -> key -> 'a
    (** See {!Stdlib.Hashtbl.SeededS.find}. *)

    val find_opt : 'a t -> key -> 'a option
    (** See {!Stdlib.Hashtbl.SeededS.find_opt}. *)

    val find_all : 'a t -> key -> 'a list
    (** See {!Stdlib.Hashtbl.SeededS.find_all}. *)

    val replace : 'a t -> key:key -> data:'a -> unit
    (** See {!Stdlib.Hashtbl.SeededS.replace}. *)

    val mem : 'a t -> key -> bool
    (** See {!Stdlib.Hashtbl.SeededS.mem}. *)

    val iter : f:(key:key -> data:'a -> unit) -> 'a t -> unit
    (** See {!Stdlib.Hashtbl.SeededS.iter}. *)

    val filter_map_inplace : f:(key:key -> data:'a -> 'a option) -> 'a t -> unit
    (** See {!Stdlib.Hashtbl.SeededS.filter_map_inplace}. *)

    val fold : f:(key:key -> data:'a -> 'acc -> 'acc) -> 'a t -> init:'acc -> 'acc
    (** See {!Stdlib.Hashtbl.SeededS.fold}. *)

    val length : 'a t -> int
    (** See {!Stdlib.Hashtbl.SeededS.length}. *)

    val stats : 'a t -> statistics
    (** See {!Stdlib.Hashtbl.SeededS.stats}. *)

    val to_seq : 'a t -> (key * 'a) Seq.t
    (** See {!Stdlib.Hashtbl.SeededS.to_seq}. *)

    val to_seq_keys : _ t -> key Seq.t
    (** See {!Stdlib.Hashtbl.SeededS.to_seq_keys}. *)

    val to_seq_values : 'a t -> 'a Seq.t
    (** See {!Stdlib.Hashtbl.SeededS.to_seq_values}. *)

    val add_seq : 'a t -> (key * 'a) Seq.t -> unit
    (** See {!Stdlib.Hashtbl.SeededS.add_seq}. *)

    val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
    (** See {!Stdlib.Hashtbl.SeededS.replace_seq}. *)

    val of_seq : (key * 'a) Seq.t -> 'a t
    (** See {!Stdlib.Hashtbl.SeededS.of_seq}. *)
  end

  module MakeSeeded (H : SeededHashedType) : SeededS
    with type key = H.t and type 'a t = 'a Hashtbl.MakeSeeded(H).t

  val hash : 'a -> int
  (** See {!Stdlib.Hashtbl.hash}. *)

  val seeded_hash : int -> 'a -> int
  (** See {!Stdlib.Hashtbl.seeded_hash}. *)

  val hash_param : int -> int -> 'a -> int
  (** See {!Stdlib.Hashtbl.hash_param}. *)

  val seeded_hash_param : int -> int -> int -> 'a -> int
  (** See {!Stdlib.Hashtbl.seeded_hash_param}. *)
end

module Map : sig
  module type OrderedType = sig
    type t

    val compare : t -> t -> int
    (** See {!Stdlib.Map.OrderedType.compare}. *)
  end

  module type S = sig
    type key

    type !+'a t

    val empty : 'a t
    (** See {!Stdlib.Map.S.empty}. *)

    val add : key:key -> data:'a -> 'a t -> 'a t
    (** See {!Stdlib.Map.S.add}. *)

    val add_to_list : key:key -> data:'a -> 'a list t -> 'a list t
    (** See {!Stdlib.Map.S.add_to_list}. *)

    val update : key:key -> f:('a option -> 'a option) -> 'a t -> 'a t
    (** See {!Stdlib.Map.S.update}. *)

    val singleton : key -> 'a -> 'a t
    (** See {!Stdlib.Map.S.singleton}. *)

    val remove : key -> 'a t -> 'a t
    (** See {!Stdlib.Map.S.remove}. *)

    val merge : f:(key -> 'a option -> 'b option -> 'c option) -> 'a t -> 'b t -> 'c t
    (** See {!Stdlib.Map.S.merge}. *)

    val union : f:(key -> 'a -> 'a -> 'a option) -> 'a t -> 'a t -> 'a t
    (** See {!Stdlib.Map.S.union}. *)

    val cardinal : 'a t -> int
    (** See {!Stdlib.Map.S.cardinal}. *)

    val bindings : 'a t -> (key * 'a) list
    (** See {!Stdlib.Map.S.bindings}. *)

    val min_binding : 'a t -> (key * 'a)
    (** See {!Stdlib.Map.S.min_binding}. *)

    val min_binding_opt : 'a t -> (key * 'a) option
    (** See {!Stdlib.Map.S.min_binding_opt}. *)

    val max_binding : 'a t -> (key * 'a)
    (** See {!Stdlib.Map.S.max_binding}. *)

    val max_binding_opt : 'a t -> (key * 'a) option
    (** See {!Stdlib.Map.S.max_binding_opt}. *)

    val choose : 'a t -> (key * 'a)
    (** See {!Stdlib.Map.S.choose}. *)

    val choose_opt : 'a t -> (key * 'a) option
    (** See {!Stdlib.Map.S.choose_opt}. *)

    val find : key -> 'a t -> 'a
    (** See {!Stdlib.Map.S.find}. *)

    val find_opt : key -> 'a t -> 'a option
    (** See {!Stdlib.Map.S.find_opt}. *)

    val find_first : f:(key -> bool) -> 'a t -> key * 'a
    (** See {!Stdlib.Map.S.find_first}. *)

    val find_first_opt : f:(key -> bool) -> 'a t -> (key * 'a) option
    (** See {!Stdlib.Map.S.find_first_opt}. *)

    val find_last : f:(key -> bool) -> 'a t -> key * 'a
    (** See {!Stdlib.Map.S.find_last}. *)

    val find_last_opt : f:(key -> bool) -> 'a t -> (key * 'a) option
    (** See {!Stdlib.Map.S.find_last_opt}. *)

    val iter : f:(key:key -> data:'a -> unit) -> 'a t -> unit
    (** See {!Stdlib.Map.S.iter}. *)

    val fold : f:(key:key -> data:'a -> 'acc -> 'acc) -> 'a t -> init:'acc -> 'acc
    (** See {!Stdlib.Map.S.fold}. *)

    val map : f:('a -> 'b) -> 'a t -> 'b t
    (** See {!Stdlib.Map.S.map}. *)

    val mapi : f:(key -> 'a -> 'b) -> 'a t -> 'b t
    (** See {!Stdlib.Map.S.mapi}. *)

    val filter : f:(key -> 'a -> bool) -> 'a t -> 'a t
    (** See {!Stdlib.Map.S.filter}. *)

    val filter_map : f:(key -> 'a -> 'b option) -> 'a t -> 'b t
    (** See {!Stdlib.Map.S.filter_map}. *)

    val partition : f:(key -> 'a -> bool) -> 'a t -> 'a t * 'a t
    (** See {!Stdlib.Map.S.partition}. *)

    val split : key -> 'a t -> 'a t * 'a option * 'a t
    (** See {!Stdlib.Map.S.split}. *)

    val is_empty : 'a t -> bool
    (** See {!Stdlib.Map.S.is_empty}. *)

    val mem : key -> 'a t -> bool
    (** See {!Stdlib.Map.S.mem}. *)

    val equal : cmp:('a -> 'a -> bool) -> 'a t -> 'a t -> bool
    (** See {!Stdlib.Map.S.equal}. *)

    val compare : cmp:('a -> 'a -> int) -> 'a t -> 'a t -> int
    (** See {!Stdlib.Map.S.compare}. *)

    val for_all : f:(key -> 'a -> bool) -> 'a t -> bool
    (** See {!Stdlib.Map.S.for_all}. *)

    val exists : f:(key -> 'a -> bool) -> 'a t -> bool
    (** See {!Stdlib.Map.S.exists}. *)

    val to_list : 'a t -> (key * 'a) list
    (** See {!Stdlib.Map.S.to_list}. *)

    val of_list : (key * 'a) list -> 'a t
    (** See {!Stdlib.Map.S.of_list}. *)

    val to_seq : 'a t -> (key * 'a) Seq.t
    (** See {!Stdlib.Map.S.to_seq}. *)

    val to_rev_seq : 'a t -> (key * 'a) Seq.t
    (** See {!Stdlib.Map.S.to_rev_seq}. *)

    val to_seq_from : key -> 'a t -> (key * 'a) Seq.t
    (** See {!Stdlib.Map.S.to_seq_from}. *)

    val add_seq : (key * 'a) Seq.t -> 'a t -> 'a t
    (** See {!Stdlib.Map.S.add_seq}. *)

    val of_seq : (key * 'a) Seq.t -> 'a t
    (** See {!Stdlib.Map.S.of_seq}. *)
  end

  module Make : functor (Ord : OrderedType) -> S
    with type key = Ord.t and type 'a t = 'a Map.Make(Ord).t
end

module Set : sig
  module type OrderedType = sig
    type t

    val compare : t -> t -> int
    (** See {!Stdlib.Set.OrderedType.compare}. *)
  end

  module type S = sig
    type elt

    type t

    val empty : t
    (** See {!Stdlib.Set.S.empty}. *)

    val add : elt -> t -> t
    (** See {!Stdlib.Set.S.add}. *)

    val singleton : elt -> t
    (** See {!Stdlib.Set.S.singleton}. *)

    val remove : elt -> t -> t
    (** See {!Stdlib.Set.S.remove}. *)

    val union : t -> t -> t
    (** See {!Stdlib.Set.S.union}. *)

    val inter : t -> t -> t
    (** See {!Stdlib.Set.S.inter}. *)

    val disjoint : t -> t -> bool
    (** See {!Stdlib.Set.S.disjoint}. *)

    val diff : t -> t -> t
    (** See {!Stdlib.Set.S.diff}. *)

    val cardinal : t -> int
    (** See {!Stdlib.Set.S.cardinal}. *)

    val elements : t -> elt list
    (** See {!Stdlib.Set.S.elements}. *)

    val min_elt : t -> elt
    (** See {!Stdlib.Set.S.min_elt}. *)

    val min_elt_opt : t -> elt option
    (** See {!Stdlib.Set.S.min_elt_opt}. *)

    val max_elt : t -> elt
    (** See {!Stdlib.Set.S.max_elt}. *)

    val max_elt_opt : t -> elt option
    (** See {!Stdlib.Set.S.max_elt_opt}. *)

    val choose : t -> elt
    (** See {!Stdlib.Set.S.choose}. *)

    val choose_opt : t -> elt option
    (** See {!Stdlib.Set.S.choose_opt}. *)

    val find : elt -> t -> elt
    (** See {!Stdlib.Set.S.find}. *)

    val find_opt : elt -> t -> elt option
    (** See {!Stdlib.Set.S.find_opt}. *)

    val find_first : f:(elt -> bool) -> t -> elt
    (** See {!Stdlib.Set.S.find_first}. *)

    val find_first_opt : f:(elt -> bool) -> t -> elt option
    (** See {!Stdlib.Set.S.find_first_opt}. *)

    val find_last : f:(elt -> bool) -> t -> elt
    (** See {!Stdlib.Set.S.find_last}. *)

    val find_last_opt : f:(elt -> bool) -> t -> elt option
    (** See {!Stdlib.Set.S.find_last_opt}. *)

    val iter : f:(elt -> unit) -> t -> unit
    (** See {!Stdlib.Set.S.iter}. *)

    val fold : f:(elt -> 'acc -> 'acc) -> t -> init:'acc -> 'acc
    (** See {!Stdlib.Set.S.fold}. *)

    val map : f:(elt -> elt) -> t -> t
    (** See {!Stdlib.Set.S.map}. *)

    val filter : f:(elt -> bool) -> t -> t
    (** See {!Stdlib.Set.S.filter}. *)

    val filter_map : f:(elt -> elt option) -> t -> t
    (** See {!Stdlib.Set.S.filter_map}. *)

    val partition : f:(elt -> bool) -> t -> t * t
    (** See {!Stdlib.Set.S.partition}. *)

    val split : elt -> t -> t * bool * t
    (** See {!Stdlib.Set.S.split}. *)

    val is_empty : t -> bool
    (** See {!Stdlib.Set.S.is_empty}. *)

    val mem : elt -> t -> bool
    (** See {!Stdlib.Set.S.mem}. *)

    val equal : t -> t -> bool
    (** See {!Stdlib.Set.S.equal}. *)

    val compare : t -> t -> int
    (** See {!Stdlib.Set.S.compare}. *)

    val subset : t -> t -> bool
    (** See {!Stdlib.Set.S.subset}. *)

    val for_all : f:(elt -> bool) -> t -> bool
    (** See {!Stdlib.Set.S.for_all}. *)

    val exists : f:(elt -> bool) -> t -> bool
    (** See {!Stdlib.Set.S.exists}. *)

    val to_list : t -> elt list
    (** See {!Stdlib.Set.S.to_list}. *)

    val of_list : elt list -> t
    (** See {!Stdlib.Set.S.of_list}. *)

    val to_seq_from : elt -> t -> elt Seq.t
    (** See {!Stdlib.Set.S.to_seq_from}. *)

    val to_seq : t -> elt Seq.t
    (** See {!Stdlib.Set.S.to_seq}. *)

    val to_rev_seq : t -> elt Seq.t
    (** See {!Stdlib.Set.S.to_rev_seq}. *)

    val add_seq : elt Seq.t -> t -> t
    (** See {!Stdlib.Set.S.add_seq}. *)

    val of_seq : elt Seq.t -> t
    (** See {!Stdlib.Set.S.of_seq}. *)
  end

  module Make : functor (Ord : OrderedType) -> S with type elt = Ord.t and type t = Set.Make(Ord).t
end
