(** Opening text. *)

(** Before [a]. *)
val a : l:int (** An argument. *) -> unit
(** After [a]. *)

(** Floating. *)

type t =
  | A (** A constructor. *)
  | B of { x : int; (** A field. *) y : int (** Another. *) }
(**)
(** The type. *)

(** Before an [and]. *)

and u = [ `C (** A tag. *) ] * < m : int; (** A method. *) >

(**/**)

exception E (** An exception. *)

module M : sig (** Alone. *) end

class c : object
  (** Inside. *)

  method m : int (** A method. *)

  (** Last. *)
end

(** Closing text. *)
