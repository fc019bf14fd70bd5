(** Widening text to fill a field. *)

val pad : CamlinternalFormatBasics.padty -> int -> string -> string
(** [pad side width text] fills [text] out to [width]. A negative width puts the text on the left;
    zeros go after a sign or a [0x]. *)

val prefix_length : string -> int
(** The length of a numeral's leading sign or [0x], if it has one. *)

val insert : string -> at:int -> int -> char -> string
(** [insert text ~at count filler] puts [count] copies of [filler] at an offset within [text]. *)
