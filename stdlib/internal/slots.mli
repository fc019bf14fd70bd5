(** Backing arrays for growable containers. Floats stay boxed in them, so no access tests the
    array's kind, and a slot can be vacant, so a removed element is not kept alive.

    A container tests each slot it reads, which keeps it memory-safe under races. Its logic must
    not rest on that test: a vacant slot no longer looks vacant after [Marshal]. *)

type 'a t

type 'a slot
(** An element, or the mark of a vacancy. *)

val make : int -> 'a t
(** So many vacant slots. *)

val make_unset : int -> 'a t
(** Cheaper for the collector than {!make}, but each slot must be written before it is read. *)

val length : 'a t -> int
(** The number of slots. *)

val get : 'a t -> int -> 'a slot
(** Reads a slot, checking the bounds. *)

val set : 'a t -> int -> 'a -> unit
(** Writes a slot, checking the bounds. *)

val unsafe_get : 'a t -> int -> 'a slot
(** Reads a slot. *)

val unsafe_set : 'a t -> int -> 'a -> unit
(** Writes a slot. *)

val unsafe_vacate : 'a t -> int -> unit
(** Forgets the element in a slot. *)

val is_vacant : 'a slot -> bool
(** Was there no element? *)

val element : 'a slot -> 'a
(** The element of a slot that is not vacant. *)

val vacate_range : 'a t -> int -> int -> unit
(** [vacate_range slots pos len] forgets [len] elements, checking the bounds. *)

val blit : 'a t -> int -> 'a t -> int -> int -> unit
(** As [Array.blit]. *)

val copy : 'a t -> 'a t
(** A shallow copy. *)

val resize : 'a t -> keep:int -> int -> 'a t
(** New slots, so many, of which the first [keep] are copied and the others are vacant. *)
