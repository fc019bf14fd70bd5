(** The binary integers of [Bytes]. *)

val get_uint8 : bytes -> int -> int
(** Reads 8 bits as an unsigned number. *)

val get_int8 : bytes -> int -> int
(** Reads 8 bits as a signed number. *)

val get_uint16_ne : bytes -> int -> int
(** Reads 16 bits as an unsigned number, in the machine's byte order. *)

val get_uint16_be : bytes -> int -> int
(** Reads 16 bits as an unsigned number, big-endian. *)

val get_uint16_le : bytes -> int -> int
(** Reads 16 bits as an unsigned number, little-endian. *)

val get_int16_ne : bytes -> int -> int
(** Reads 16 bits as a signed number, in the machine's byte order. *)

val get_int16_be : bytes -> int -> int
(** Reads 16 bits as a signed number, big-endian. *)

val get_int16_le : bytes -> int -> int
(** Reads 16 bits as a signed number, little-endian. *)

val get_int32_ne : bytes -> int -> int32
(** Reads 32 bits as a signed number, in the machine's byte order. *)

val get_int32_be : bytes -> int -> int32
(** Reads 32 bits as a signed number, big-endian. *)

val get_int32_le : bytes -> int -> int32
(** Reads 32 bits as a signed number, little-endian. *)

val get_int64_ne : bytes -> int -> int64
(** Reads 64 bits as a signed number, in the machine's byte order. *)

val get_int64_be : bytes -> int -> int64
(** Reads 64 bits as a signed number, big-endian. *)

val get_int64_le : bytes -> int -> int64
(** Reads 64 bits as a signed number, little-endian. *)

val set_uint8 : bytes -> int -> int -> unit
(** Writes the low 8 bits. *)

val set_int8 : bytes -> int -> int -> unit
(** Writes the low 8 bits. *)

val set_uint16_ne : bytes -> int -> int -> unit
(** Writes the low 16 bits, in the machine's byte order. *)

val set_uint16_be : bytes -> int -> int -> unit
(** Writes the low 16 bits, big-endian. *)

val set_uint16_le : bytes -> int -> int -> unit
(** Writes the low 16 bits, little-endian. *)

val set_int16_ne : bytes -> int -> int -> unit
(** Writes the low 16 bits, in the machine's byte order. *)

val set_int16_be : bytes -> int -> int -> unit
(** Writes the low 16 bits, big-endian. *)

val set_int16_le : bytes -> int -> int -> unit
(** Writes the low 16 bits, little-endian. *)

val set_int32_ne : bytes -> int -> int32 -> unit
(** Writes 32 bits, in the machine's byte order. *)

val set_int32_be : bytes -> int -> int32 -> unit
(** Writes 32 bits, big-endian. *)

val set_int32_le : bytes -> int -> int32 -> unit
(** Writes 32 bits, little-endian. *)

val set_int64_ne : bytes -> int -> int64 -> unit
(** Writes 64 bits, in the machine's byte order. *)

val set_int64_be : bytes -> int -> int64 -> unit
(** Writes 64 bits, big-endian. *)

val set_int64_le : bytes -> int -> int64 -> unit
(** Writes 64 bits, little-endian. *)

val le16 : int -> int
(** Converts 16 bits between the byte order of the machine and little-endian, either way. *)

val be16 : int -> int
(** Converts 16 bits between the byte order of the machine and big-endian, either way. *)

val le32 : int32 -> int32
(** Converts 32 bits between the byte order of the machine and little-endian, either way. *)

val be32 : int32 -> int32
(** Converts 32 bits between the byte order of the machine and big-endian, either way. *)

val le64 : int64 -> int64
(** Converts 64 bits between the byte order of the machine and little-endian, either way. *)

val be64 : int64 -> int64
(** Converts 64 bits between the byte order of the machine and big-endian, either way. *)
