(** Arrays and hash sets that do not keep their elements alive. *)

type !'a t

val create : int -> 'a t
(** So many empty cells. *)

val length : 'a t -> int
(** The number of cells, full or empty. *)

val set : 'a t -> int -> 'a option -> unit
(** Fills or empties a cell. *)

val get : 'a t -> int -> 'a option
(** The content of a cell, unless it is empty or was collected. *)

val get_copy : 'a t -> int -> 'a option
(** As {!get}, but a shallow copy, which does not keep the original alive. *)

val check : 'a t -> int -> bool
(** Is the cell full? *)

val fill : 'a t -> int -> int -> 'a option -> unit
(** Writes one value over the slice with a start and a length. *)

val blit : 'a t -> int -> 'a t -> int -> int -> unit
(** Copies from a source and position to a target and position, for a length; they may overlap. *)

module type S = sig
  type data

  type t

  val create : int -> t
  (** An empty set, sized for about so many elements. *)

  val clear : t -> unit
  (** Removes every element. *)

  val merge : t -> data -> data
  (** The element that equals a value; if there is none, the value, which is added. *)

  val add : t -> data -> unit
  (** Adds a value, even if an equal one is there. *)

  val remove : t -> data -> unit
  (** Removes one element that equals a value, if any. *)

  val find : t -> data -> data
  (** An element that equals a value. Raises [Not_found]. *)

  val find_opt : t -> data -> data option
  (** As {!find}, returning an option. *)

  val find_all : t -> data -> data list
  (** All the elements that equal a value. *)

  val mem : t -> data -> bool
  (** Does some element equal the value? *)

  val iter : (data -> unit) -> t -> unit
  (** Calls a function on each element, in no particular order. *)

  val fold : (data -> 'acc -> 'acc) -> t -> 'acc -> 'acc
  (** Accumulates over the elements, in no particular order. *)

  val count : t -> int
  (** The number of elements still alive, in linear time. *)

  val stats : t -> int * int * int * int * int * int
  (** The number of buckets and of elements; then the total, least, median and greatest bucket
      size. *)
end

module Make (H : Hashtbl.HashedType) : S with type data = H.t
