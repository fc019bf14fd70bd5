(** Prints formats with no pretty-printing: the engine of [Printf]. *)

open CamlinternalFormatBasics

(** A destination, with what its [%a] printers take and return. *)
type (_, _) sink =
  | To_channel : out_channel -> (out_channel, unit) sink
  | To_buffer : Buffer.t -> (Buffer.t, unit) sink
  | To_string : Buffer.t -> (unit, string) sink

val add_string : ('b, 'c) sink -> string -> unit
(** Writes text. *)

val call : ('b, 'c) sink -> ('b -> 'c) -> unit
(** Runs a [%t] printer. *)

val flush : ('b, 'c) sink -> unit
(** Flushes the destination if it is a channel. *)

val print :
  ('b, 'c) sink ->
  ('a, 'b, 'c, 'd, 'e, 'f) fmt ->
  'a Stdlib__Format_args.t ->
  'f Stdlib__Format_args.t
(** Prints a format, and returns the arguments that it did not need. *)
