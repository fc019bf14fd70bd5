(** Hashes of data: MD5 at the top level, which is no longer secure, and BLAKE2b. *)

type t = string
(** Sixteen bytes. *)

val compare : t -> t -> int
(** The order of strings. *)

val equal : t -> t -> bool
(** Whether two digests are the same. *)

val string : string -> t
(** Hashes a string. *)

val bytes : bytes -> t
(** Hashes bytes. *)

val substring : string -> int -> int -> t
(** [substring s pos len] hashes that range. *)

val subbytes : bytes -> int -> int -> t
(** [subbytes b pos len] hashes that range. *)

val channel : in_channel -> int -> t
(** Hashes this many bytes of a channel, or all the rest if negative. Raises [End_of_file]. *)

val file : string -> t
(** Hashes the contents of a file. *)

val output : out_channel -> t -> unit
(** Writes a digest's bytes. *)

val input : in_channel -> t
(** Reads a digest's bytes. *)

val to_hex : t -> string
(** Writes a digest in hexadecimal. *)

val of_hex : string -> t
(** Reads a digest from hexadecimal. Raises [Invalid_argument]. *)

val from_hex : string -> t
(** Another name for {!of_hex}. *)

(** A hash function. *)
module type S = sig
  type t = string

  val hash_length : int
  (** The size of a digest in bytes. *)

  val compare : t -> t -> int
  (** The order of strings. *)

  val equal : t -> t -> bool
  (** Whether two digests are the same. *)

  val string : string -> t
  (** Hashes a string. *)

  val bytes : bytes -> t
  (** Hashes bytes. *)

  val substring : string -> int -> int -> t
  (** [substring s pos len] hashes that range. *)

  val subbytes : bytes -> int -> int -> t
  (** [subbytes b pos len] hashes that range. *)

  val channel : in_channel -> int -> t
  (** Hashes this many bytes of a channel, or all the rest if negative. *)

  val file : string -> t
  (** Hashes the contents of a file. *)

  val output : out_channel -> t -> unit
  (** Writes a digest's bytes. *)

  val input : in_channel -> t
  (** Reads a digest's bytes. *)

  val to_hex : t -> string
  (** Writes a digest in hexadecimal. *)

  val of_hex : string -> t
  (** Reads a digest from hexadecimal. *)
end

module BLAKE128 : S
(** BLAKE2b with 16-byte digests. *)

module BLAKE256 : S
(** BLAKE2b with 32-byte digests. *)

module BLAKE512 : S
(** BLAKE2b with 64-byte digests. *)

module MD5 : S
(** The same function as the top level of this module. *)
