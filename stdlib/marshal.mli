(** Values as bytes. Reading is not type-safe: state the type that was written. *)

(** [No_sharing] copies shared parts, and loops on cycles; [Closures] allows functions, for the same
    executable only; [Compat_32] refuses what a 32-bit reader could not hold. *)
type extern_flags =
    No_sharing
  | Closures
  | Compat_32

val to_channel : out_channel -> 'a -> extern_flags list -> unit
(** Writes a value to a channel. *)

external to_bytes : 'a -> extern_flags list -> bytes = "caml_output_value_to_bytes"
(** Writes a value to new bytes. *)

external to_string : 'a -> extern_flags list -> string = "caml_output_value_to_string"
(** Writes a value to a new string. *)

val to_buffer : bytes -> int -> int -> 'a -> extern_flags list -> int
(** [to_buffer b pos len v flags] writes into that range and returns the size. Raises [Failure] if
    it is too small. *)

val from_channel : in_channel -> 'a
(** Reads a value. Raises [End_of_file] at the end, and [Failure] if the data is cut short. *)

val from_bytes : bytes -> int -> 'a
(** Reads the value that starts at this offset. *)

val from_string : string -> int -> 'a
(** Reads the value that starts at this offset. *)

val header_size : int
(** How many bytes {!data_size} needs to see. *)

val data_size : bytes -> int -> int
(** How many bytes follow the first {!header_size} of the value at this offset. *)

val total_size : bytes -> int -> int
(** The whole size of the value at this offset. *)
