(** Formatted input. Conversions are those of {!Printf}, with [%[a-z]] for a run of characters, [%r]
    for a reader, [%n %l %N] for counts, [%!] for the end, [%_] to skip, and [@c] to end a string at
    [c]. A space matches any white space. *)

[@@@alert unsynchronized_access "Use each scanning channel from one domain at a time."]

(** Sources of characters. *)
module Scanning : sig
  type in_channel

  type scanbuf = in_channel

  val stdin : in_channel
  (** Reads the standard input. *)

  type file_name = string

  val open_in : file_name -> in_channel
  (** Reads a file, which is closed at its end. *)

  val open_in_bin : file_name -> in_channel
  (** The same in binary mode. *)

  val close_in : in_channel -> unit
  (** Closes the underlying channel, if any. *)

  val from_file : file_name -> in_channel
  (** Another name for {!open_in}. *)

  val from_file_bin : string -> in_channel
  (** Another name for {!open_in_bin}. *)

  val from_string : string -> in_channel
  (** Reads a string. *)

  val from_function : (unit -> char) -> in_channel
  (** Reads what the function gives, until it raises [End_of_file]. *)

  val from_channel : Stdlib.in_channel -> in_channel
  (** Reads a channel from where it is, some way ahead of what is scanned. *)

  val end_of_input : in_channel -> bool
  (** Whether nothing is left. *)

  val beginning_of_input : in_channel -> bool
  (** Whether nothing has been looked at yet. *)

  val name_of_input : in_channel -> string
  (** The name of the file, or a description of the source. *)
end

type ('a, 'b, 'c, 'd) scanner =
     ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd, 'd) format6 -> 'c
(** Takes a format, a reader for each [%r], and a function of the values read. *)

type ('a, 'b, 'c, 'd) scanner_opt =
     ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd option, 'd) format6 -> 'c

exception Scan_failure of string
(** The input does not match the format. *)

val bscanf : Scanning.in_channel -> ('a, 'b, 'c, 'd) scanner
(** Reads values and applies the function to them. Raises {!Scan_failure} or [End_of_file]. *)

val bscanf_opt : Scanning.in_channel -> ('a, 'b, 'c, 'd) scanner_opt
(** Like {!bscanf}, but gives [None] if the input does not match. *)

val sscanf : string -> ('a, 'b, 'c, 'd) scanner
(** {!bscanf} on a string. *)

val sscanf_opt : string -> ('a, 'b, 'c, 'd) scanner_opt
(** {!bscanf_opt} on a string. *)

val scanf : ('a, 'b, 'c, 'd) scanner
(** {!bscanf} on the standard input. *)

val scanf_opt : ('a, 'b, 'c, 'd) scanner_opt
(** {!bscanf_opt} on the standard input. *)

val kscanf : Scanning.in_channel -> (Scanning.in_channel -> exn -> 'd) -> ('a, 'b, 'c, 'd) scanner
(** Like {!bscanf}, but a failure goes to the given handler. *)

val ksscanf : string -> (Scanning.in_channel -> exn -> 'd) -> ('a, 'b, 'c, 'd) scanner
(** {!kscanf} on a string. *)

val bscanf_format :
  Scanning.in_channel -> ('a, 'b, 'c, 'd, 'e, 'f) format6 ->
  (('a, 'b, 'c, 'd, 'e, 'f) format6 -> 'g) -> 'g
(** Reads a quoted format string that has the type of the given one. *)

val sscanf_format :
  string -> ('a, 'b, 'c, 'd, 'e, 'f) format6 -> (('a, 'b, 'c, 'd, 'e, 'f) format6 -> 'g) -> 'g
(** {!bscanf_format} on a string. *)

val format_from_string :
  string -> ('a, 'b, 'c, 'd, 'e, 'f) format6 -> ('a, 'b, 'c, 'd, 'e, 'f) format6
(** Parses a format string that has the type of the given one. Raises {!Scan_failure}. *)

val unescaped : string -> string
(** The inverse of [String.escaped]. Raises {!Scan_failure}. *)
