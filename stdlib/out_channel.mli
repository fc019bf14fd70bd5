(** Output channels. A failure of the system raises [Sys_error]. *)

type t = out_channel

type open_flag = Stdlib.open_flag =
  | Open_rdonly
  | Open_wronly
  | Open_append
  | Open_creat
  | Open_trunc
  | Open_excl
  | Open_binary
  | Open_text
  | Open_nonblock

val stdout : t
(** The standard output. *)

val stderr : t
(** The standard error. *)

val open_bin : string -> t
(** Creates or empties a file, in binary mode. *)

val open_text : string -> t
(** Creates or empties a file, in text mode, which is the same on Unix. *)

val open_gen : open_flag list -> int -> string -> t
(** Opens a file with these flags and, if it is new, these permissions. *)

val with_open_bin : string -> (t -> 'a) -> 'a
(** {!open_bin}, then the function; the channel is closed whatever happens. Raises [Sys_error] if
    the last of the output cannot be written. *)

val with_open_text : string -> (t -> 'a) -> 'a
(** The same with {!open_text}. *)

val with_open_gen : open_flag list -> int -> string -> (t -> 'a) -> 'a
(** The same with {!open_gen}. *)

val close : t -> unit
(** Flushes and closes. Closing again does nothing. *)

val close_noerr : t -> unit
(** {!close}, ignoring errors. *)

val output_char : t -> char -> unit
(** Writes a character. *)

val output_byte : t -> int -> unit
(** Writes the low eight bits. *)

val output_string : t -> string -> unit
(** Writes a string. *)

val output_bytes : t -> bytes -> unit
(** Writes all the bytes. *)

val output : t -> bytes -> int -> int -> unit
(** [output oc b pos len] writes that range of bytes. *)

val output_substring : t -> string -> int -> int -> unit
(** The same for a string. *)

val output_bigarray :
  t -> (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int -> int -> unit
(** The same for a bigarray. *)

val flush : t -> unit
(** Hands the buffered bytes to the system. *)

val flush_all : unit -> unit
(** Flushes every open channel. *)

val seek : t -> int64 -> unit
(** Moves to this offset in the file. *)

val pos : t -> int64
(** The offset of the next byte. *)

val length : t -> int64
(** The size of the file, without what is still buffered. *)

val set_binary_mode : t -> bool -> unit
(** Chooses binary or text mode. *)

val is_binary_mode : t -> bool
(** Whether the channel is in binary mode: always, on Unix. *)

val set_buffered : t -> bool -> unit
(** With [false], every write is flushed at once. *)

val is_buffered : t -> bool
(** Whether writes are buffered. *)

val isatty : t -> bool
(** Whether the channel writes to a terminal. *)
