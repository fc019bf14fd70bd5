(** Input channels, whose readers give [None] at the end rather than raising. *)

type t = in_channel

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

val stdin : t
(** The standard input. *)

val open_bin : string -> t
(** Opens a file in binary mode. *)

val open_text : string -> t
(** Opens a file in text mode, which is the same on Unix. *)

val open_gen : open_flag list -> int -> string -> t
(** Opens a file with these flags and, if it is new, these permissions. *)

val with_open_bin : string -> (t -> 'a) -> 'a
(** {!open_bin}, then the function; the channel is closed whatever happens. *)

val with_open_text : string -> (t -> 'a) -> 'a
(** The same with {!open_text}. *)

val with_open_gen : open_flag list -> int -> string -> (t -> 'a) -> 'a
(** The same with {!open_gen}. *)

val close : t -> unit
(** Closes. Closing again does nothing. *)

val close_noerr : t -> unit
(** {!close}, ignoring errors. *)

val input_char : t -> char option
(** Reads a character. *)

val input_byte : t -> int option
(** Reads a character, as its code. *)

val input_line : t -> string option
(** Reads a line and drops its newline. *)

val really_input_string : t -> int -> string option
(** Reads exactly this many bytes. *)

val input_all : t -> string
(** Reads everything that is left. *)

val input_lines : t -> string list
(** Reads all the lines that are left. *)

val input : t -> bytes -> int -> int -> int
(** [input ic b pos len] reads at most [len] bytes and returns how many: 0 at the end. *)

val input_bigarray :
  t -> (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int -> int -> int
(** {!input} into a bigarray. *)

val really_input : t -> bytes -> int -> int -> unit option
(** [really_input ic b pos len] reads exactly [len] bytes. *)

val really_input_bigarray :
  t -> (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int -> int ->
  unit option
(** {!really_input} into a bigarray. *)

val fold_lines : ('acc -> string -> 'acc) -> 'acc -> t -> 'acc
(** Folds over the lines that are left. *)

val seek : t -> int64 -> unit
(** Moves to this offset in the file. *)

val pos : t -> int64
(** The offset of the next byte. *)

val length : t -> int64
(** The size of the file. *)

val set_binary_mode : t -> bool -> unit
(** Chooses binary or text mode. *)

val is_binary_mode : t -> bool
(** Whether the channel is in binary mode: always, on Unix. *)

val isatty : t -> bool
(** Whether the channel reads a terminal. *)
