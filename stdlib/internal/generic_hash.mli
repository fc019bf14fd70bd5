(** The structural hash behind [Hashtbl.hash] and the [hash] of each basic type. *)

external bounded : int -> int -> int -> 'a -> int = "caml_hash" [@@noalloc]
(** [bounded meaningful total seed v] looks at no more than so many parts of [v]. *)

val seeded : int -> 'a -> int
(** {!bounded} with the default bounds. *)

val unseeded : 'a -> int
(** {!seeded} with the seed zero. *)
