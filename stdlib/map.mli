(** Immutable maps over ordered keys, as balanced trees. *)

module type OrderedType = sig
  type t

  val compare : t -> t -> int
  (** A total order: negative, zero or positive. *)
end

module type S = sig
  type key

  type !+'a t

  val empty : 'a t
  (** No bindings. *)

  val add : key -> 'a -> 'a t -> 'a t
  (** Binds a key, replacing its binding. Returns the map itself if that very datum is there. *)

  val add_to_list : key -> 'a -> 'a list t -> 'a list t
  (** Puts a value in front of the list bound to a key, which defaults to empty. *)

  val update : key -> ('a option -> 'a option) -> 'a t -> 'a t
  (** Changes, adds or removes the binding of a key, as a function of its present state. *)

  val singleton : key -> 'a -> 'a t
  (** Just one binding. *)

  val remove : key -> 'a t -> 'a t
  (** The map without a key; itself if the key is absent. *)

  val merge : (key -> 'a option -> 'b option -> 'c option) -> 'a t -> 'b t -> 'c t
  (** Decides the binding of each key of either map from its bindings in both. *)

  val union : (key -> 'a -> 'a -> 'a option) -> 'a t -> 'a t -> 'a t
  (** The bindings of both maps; a function decides for the keys that they share. *)

  val cardinal : 'a t -> int
  (** The number of bindings, in linear time. *)

  val bindings : 'a t -> (key * 'a) list
  (** The bindings, by increasing key. *)

  val min_binding : 'a t -> (key * 'a)
  (** The binding of the least key. Raises [Not_found]. *)

  val min_binding_opt : 'a t -> (key * 'a) option
  (** As {!min_binding}, returning an option. *)

  val max_binding : 'a t -> (key * 'a)
  (** The binding of the greatest key. Raises [Not_found]. *)

  val max_binding_opt : 'a t -> (key * 'a) option
  (** As {!max_binding}, returning an option. *)

  val choose : 'a t -> (key * 'a)
  (** Some binding, the same for equal maps. Raises [Not_found]. *)

  val choose_opt : 'a t -> (key * 'a) option
  (** As {!choose}, returning an option. *)

  val find : key -> 'a t -> 'a
  (** The datum of a key. Raises [Not_found]. *)

  val find_opt : key -> 'a t -> 'a option
  (** As {!find}, returning an option. *)

  val find_first : (key -> bool) -> 'a t -> key * 'a
  (** The binding of the least key that passes an increasing test. Raises [Not_found]. *)

  val find_first_opt : (key -> bool) -> 'a t -> (key * 'a) option
  (** As {!find_first}, returning an option. *)

  val find_last : (key -> bool) -> 'a t -> key * 'a
  (** The binding of the greatest key that passes a decreasing test. Raises [Not_found]. *)

  val find_last_opt : (key -> bool) -> 'a t -> (key * 'a) option
  (** As {!find_last}, returning an option. *)

  val iter : (key -> 'a -> unit) -> 'a t -> unit
  (** Calls a function on each binding, by increasing key. *)

  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  (** Accumulates over the bindings, by increasing key. *)

  val map : ('a -> 'b) -> 'a t -> 'b t
  (** Transforms each datum, by increasing key. *)

  val mapi : (key -> 'a -> 'b) -> 'a t -> 'b t
  (** As {!map}, also passing the key. *)

  val filter : (key -> 'a -> bool) -> 'a t -> 'a t
  (** The bindings that pass; the map itself if all do. *)

  val filter_map : (key -> 'a -> 'b option) -> 'a t -> 'b t
  (** As {!mapi}, leaving out each [None]. *)

  val partition : (key -> 'a -> bool) -> 'a t -> 'a t * 'a t
  (** The bindings that pass and those that fail. *)

  val split : key -> 'a t -> 'a t * 'a option * 'a t
  (** The bindings below a key, its datum if any, and the bindings above it. *)

  val is_empty : 'a t -> bool
  (** Are there no bindings? *)

  val mem : key -> 'a t -> bool
  (** Is the key bound? *)

  val equal : ('a -> 'a -> bool) -> 'a t -> 'a t -> bool
  (** Same keys, with equal data? *)

  val compare : ('a -> 'a -> int) -> 'a t -> 'a t -> int
  (** A total order on maps, given one on data. *)

  val for_all : (key -> 'a -> bool) -> 'a t -> bool
  (** Do all bindings pass? *)

  val exists : (key -> 'a -> bool) -> 'a t -> bool
  (** Does some binding pass? *)

  val to_list : 'a t -> (key * 'a) list
  (** Another name for {!bindings}. *)

  val of_list : (key * 'a) list -> 'a t
  (** A map of the bindings; the last one of a key wins. *)

  val to_seq : 'a t -> (key * 'a) Seq.t
  (** The bindings by increasing key, on demand. *)

  val to_rev_seq : 'a t -> (key * 'a) Seq.t
  (** As {!to_seq}, by decreasing key. *)

  val to_seq_from : key -> 'a t -> (key * 'a) Seq.t
  (** As {!to_seq}, from a key on. *)

  val add_seq : (key * 'a) Seq.t -> 'a t -> 'a t
  (** Calls {!add} on each binding in turn. *)

  val of_seq : (key * 'a) Seq.t -> 'a t
  (** As {!of_list}, from a sequence. *)
end

module Make (Ord : OrderedType) : S with type key = Ord.t
