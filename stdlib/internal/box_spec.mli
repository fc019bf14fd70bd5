(** Reads the description of a box, such as ["hov 2"]. *)

val parse : string -> start:int -> stop:int -> int * CamlinternalFormatBasics.block_type
(** The indentation and kind that this range describes. Raises [Failure]. *)
