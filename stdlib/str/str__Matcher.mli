(** Runs compiled expressions. A result holds the offsets of the start and end of each group, -1 for
    those that took no part; it is empty if nothing matched. Offsets must be within the text. *)

val match_at : partial:bool -> Str__Program.t -> string -> int -> int array
(** Matches at one offset. With [partial], running out of text counts as a match. *)

val search_forward : Str__Program.t -> string -> int -> int array
(** Tries each offset in turn, up to the end of the text. *)

val search_backward : Str__Program.t -> string -> int -> int array
(** Tries each offset in turn, down to 0. *)
