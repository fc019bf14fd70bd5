(** Copying, comparing and searching runs of bytes, a word at a time. No bounds are checked. *)

val copy : bytes -> int -> bytes -> int -> int -> unit
(** [copy src src_pos dst dst_pos len]; the two runs may overlap. *)

val equal : bytes -> int -> bytes -> int -> int -> bool
(** [equal a a_pos b b_pos len]: do the two runs hold the same bytes? *)

val find : bytes -> char -> int -> int -> int
(** [find b c start stop] is the first index of [c] from [start] and below [stop], or [stop]. *)

val find_last : bytes -> char -> int -> int
(** [find_last b c last] is the last index of [c] up to [last], or [-1]. *)
