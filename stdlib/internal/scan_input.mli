(** The sources that [Scanf] reads, with one character of lookahead and a token being gathered. *)

type t

val of_string : string -> t
(** Reads a string. *)

val of_function : (unit -> char) -> t
(** Reads what the function gives, until it raises [End_of_file]. *)

val of_channel : name:string -> close_at_end:bool -> in_channel -> t
(** Reads a channel, some way ahead. *)

val name : t -> string
(** What the source is called in messages. *)

val close : t -> unit
(** Closes the channel, if there is one. *)

val end_of_input : int
(** What {!peek} gives at the end. *)

val peek : t -> int
(** The code of the next character. *)

val peek_char : t -> char
(** The next character. Raises [End_of_file]. *)

val skip : t -> unit
(** Moves past the character just peeked. *)

val keep : t -> unit
(** Moves past the character just peeked, adding it to the token. *)

val add : t -> char -> unit
(** Adds another character to the token. *)

val token : t -> string
(** Takes the token, and starts the next. *)

val plain_natural : t -> int
(** Takes a whole token of at most 18 decimal digits if one is buffered, or else gives -1. *)

val drop_token : t -> unit
(** Forgets what a failed scan had gathered. *)

val untouched : t -> bool
(** Whether nothing has been looked at. *)

val count : t -> CamlinternalFormatBasics.counter -> int
(** How many lines, characters or tokens have been read. *)
