(** The optimal string alignment distance between UTF-8 texts, and spelling suggestions. *)

val between : ?limit:int -> string -> string -> int
(** As [String.edit_distance]. *)

val closest : ?max_dist:(string -> int) -> ((string -> unit) -> unit) -> string -> string list
(** As [String.spellcheck]. *)
