(** The input side of the pretty-printer, after Oppen ("Prettyprinting", TOPLAS 1980). Tokens wait
    in a queue until their size is known, or until more is waiting than the line can hold. *)

open Stdlib__Pretty_state

type stag += String_tag of string

val infinity : int
(** A size that fits on no line. *)

val create : (string -> int -> int -> unit) -> (unit -> unit) -> t
(** A formatter that writes and flushes with these functions. *)

val of_buffer : Buffer.t -> t
(** A formatter that appends to a buffer. *)

val plain_device : t -> (string -> int -> int -> unit) -> (unit -> unit) -> device
(** A device whose newlines and blanks go through the formatter's current [out_string]. *)

val set_device : t -> device -> unit
(** Sends the output elsewhere from now on. *)

val reset : t -> unit
(** Forgets all queued tokens and open boxes. *)

val drain : t -> newline:bool -> unit
(** Closes all tags and boxes and prints what is queued, without flushing the device. *)

val flush : t -> newline:bool -> unit
(** {!drain}, then flushes the device. *)

val accepts : t -> bool
(** False inside boxes that are nested too deep to be shown. *)

val text : t -> string -> unit
(** Adds text. *)

val sized_text : t -> int -> string -> unit
(** Adds text that counts as this many columns. *)

val char : t -> char -> unit
(** Adds a character. *)

val break : t -> width:int -> offset:int -> unit
(** Adds a place where the line may end. *)

val rare : t -> length:int -> rare -> unit
(** Adds a token of known size, and prints what is ready. *)

val rare_break : t -> length:int -> rare -> unit
(** Adds a token that is sized as a break is. *)

val open_box : t -> CamlinternalFormatBasics.block_type -> int -> unit
(** Opens a box with this indentation. *)

val close_box : t -> unit
(** Closes the innermost box, if any. *)

val open_table : t -> unit
(** Opens a tabulation box. *)

val close_table : t -> unit
(** Closes a tabulation box. *)

val open_tag : t -> stag -> unit
(** Opens a semantic tag. *)

val close_tag : t -> unit
(** Closes the innermost semantic tag. *)
