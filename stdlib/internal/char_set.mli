(** The sets of a scanning range: a bit for each of the 256 characters. *)

val create : unit -> bytes
(** An empty set, to be filled. *)

val add : bytes -> char -> unit
(** Adds a member. *)

val mem : string -> char -> bool
(** Whether the character is a member. *)

val complement : string -> string
(** All the other characters. *)
