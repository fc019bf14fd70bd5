(** Mutable priority queues, as binary heaps. *)

module type OrderedType = sig
  type t

  val compare : t -> t -> int
  (** A total order: negative, zero or positive. *)
end

module type Min = sig
  type t

  type elt

  val create : unit -> t
  (** An empty queue. *)

  val length : t -> int
  (** The number of elements. *)

  val is_empty : t -> bool
  (** Are there no elements? *)

  val add : t -> elt -> unit
  (** Adds an element, in logarithmic time. *)

  val add_iter : t -> ((elt -> unit) -> 'x -> unit) -> 'x -> unit
  (** Adds the elements that an iterator finds in a container. *)

  val min_elt : t -> elt option
  (** A least element, if any. *)

  val get_min_elt : t -> elt
  (** A least element. Raises [Invalid_argument] if there is none. *)

  val pop_min : t -> elt option
  (** Removes and returns a least element, if any. *)

  val remove_min : t -> unit
  (** Removes a least element, if any. *)

  val clear : t -> unit
  (** Removes every element. *)

  val copy : t -> t
  (** A shallow copy. *)

  val of_array : elt array -> t
  (** A queue of the elements of an array, in linear time. *)

  val of_list : elt list -> t
  (** As {!of_array}, from a list. *)

  val of_iter : ((elt -> unit) -> 'x -> unit) -> 'x -> t
  (** As {!of_array}, from an iterator and a container. *)

  val iter_unordered : (elt -> unit) -> t -> unit
  (** Calls a function on each element, in no particular order. *)

  val fold_unordered : ('acc -> elt -> 'acc) -> 'acc -> t -> 'acc
  (** Accumulates over the elements, in no particular order. *)
end

module MakeMin (E : OrderedType) : Min with type elt := E.t

module type Max = sig
  type t

  type elt

  val create : unit -> t
  (** An empty queue. *)

  val length : t -> int
  (** The number of elements. *)

  val is_empty : t -> bool
  (** Are there no elements? *)

  val add : t -> elt -> unit
  (** Adds an element, in logarithmic time. *)

  val add_iter : t -> ((elt -> unit) -> 'x -> unit) -> 'x -> unit
  (** Adds the elements that an iterator finds in a container. *)

  val max_elt : t -> elt option
  (** A greatest element, if any. *)

  val get_max_elt : t -> elt
  (** A greatest element. Raises [Invalid_argument] if there is none. *)

  val pop_max : t -> elt option
  (** Removes and returns a greatest element, if any. *)

  val remove_max : t -> unit
  (** Removes a greatest element, if any. *)

  val clear : t -> unit
  (** Removes every element. *)

  val copy : t -> t
  (** A shallow copy. *)

  val of_array : elt array -> t
  (** A queue of the elements of an array, in linear time. *)

  val of_list : elt list -> t
  (** As {!of_array}, from a list. *)

  val of_iter : ((elt -> unit) -> 'x -> unit) -> 'x -> t
  (** As {!of_array}, from an iterator and a container. *)

  val iter_unordered : (elt -> unit) -> t -> unit
  (** Calls a function on each element, in no particular order. *)

  val fold_unordered : ('acc -> elt -> 'acc) -> 'acc -> t -> 'acc
  (** Accumulates over the elements, in no particular order. *)
end

module MakeMax (E : OrderedType) : Max with type elt := E.t

module type OrderedPolyType = sig
  type 'a t

  val compare : 'a t -> 'b t -> int
  (** A total order: negative, zero or positive. *)
end

module type MinPoly = sig
  type 'a t

  type 'a elt

  val create : unit -> 'a t
  (** An empty queue. *)

  val length : 'a t -> int
  (** The number of elements. *)

  val is_empty : 'a t -> bool
  (** Are there no elements? *)

  val add : 'a t -> 'a elt -> unit
  (** Adds an element, in logarithmic time. *)

  val add_iter : 'a t -> (('a elt -> unit) -> 'x -> unit) -> 'x -> unit
  (** Adds the elements that an iterator finds in a container. *)

  val min_elt : 'a t -> 'a elt option
  (** A least element, if any. *)

  val get_min_elt : 'a t -> 'a elt
  (** A least element. Raises [Invalid_argument] if there is none. *)

  val pop_min : 'a t -> 'a elt option
  (** Removes and returns a least element, if any. *)

  val remove_min : 'a t -> unit
  (** Removes a least element, if any. *)

  val clear : 'a t -> unit
  (** Removes every element. *)

  val copy : 'a t -> 'a t
  (** A shallow copy. *)

  val of_array : 'a elt array -> 'a t
  (** A queue of the elements of an array, in linear time. *)

  val of_list : 'a elt list -> 'a t
  (** As {!of_array}, from a list. *)

  val of_iter : (('a elt -> unit) -> 'x -> unit) -> 'x -> 'a t
  (** As {!of_array}, from an iterator and a container. *)

  val iter_unordered : ('a elt -> unit) -> 'a t -> unit
  (** Calls a function on each element, in no particular order. *)

  val fold_unordered : ('acc -> 'a elt -> 'acc) -> 'acc -> 'a t -> 'acc
  (** Accumulates over the elements, in no particular order. *)
end

module MakeMinPoly (E : OrderedPolyType) : MinPoly with type 'a elt := 'a E.t

module type MaxPoly = sig
  type 'a t

  type 'a elt

  val create : unit -> 'a t
  (** An empty queue. *)

  val length : 'a t -> int
  (** The number of elements. *)

  val is_empty : 'a t -> bool
  (** Are there no elements? *)

  val add : 'a t -> 'a elt -> unit
  (** Adds an element, in logarithmic time. *)

  val add_iter : 'a t -> (('a elt -> unit) -> 'x -> unit) -> 'x -> unit
  (** Adds the elements that an iterator finds in a container. *)

  val max_elt : 'a t -> 'a elt option
  (** A greatest element, if any. *)

  val get_max_elt : 'a t -> 'a elt
  (** A greatest element. Raises [Invalid_argument] if there is none. *)

  val pop_max : 'a t -> 'a elt option
  (** Removes and returns a greatest element, if any. *)

  val remove_max : 'a t -> unit
  (** Removes a greatest element, if any. *)

  val clear : 'a t -> unit
  (** Removes every element. *)

  val copy : 'a t -> 'a t
  (** A shallow copy. *)

  val of_array : 'a elt array -> 'a t
  (** A queue of the elements of an array, in linear time. *)

  val of_list : 'a elt list -> 'a t
  (** As {!of_array}, from a list. *)

  val of_iter : (('a elt -> unit) -> 'x -> unit) -> 'x -> 'a t
  (** As {!of_array}, from an iterator and a container. *)

  val iter_unordered : ('a elt -> unit) -> 'a t -> unit
  (** Calls a function on each element, in no particular order. *)

  val fold_unordered : ('acc -> 'a elt -> 'acc) -> 'acc -> 'a t -> 'acc
  (** Accumulates over the elements, in no particular order. *)
end

module MakeMaxPoly (E : OrderedPolyType) : MaxPoly with type 'a elt := 'a E.t
