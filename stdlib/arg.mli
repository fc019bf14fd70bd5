(** Parsing of command lines. An option's value is the next word, or follows an [=]. *)

[@@@alert unsynchronized_access "Arg keeps global state: parse from one domain only."]

(** What an option does. [Tuple] takes several values; [Symbol] one from a list; [Rest] and
    [Rest_all] all the remaining words; [Expand] replaces its value by more words. *)
type spec =
  | Unit of (unit -> unit)
  | Bool of (bool -> unit)
  | Set of bool ref
  | Clear of bool ref
  | String of (string -> unit)
  | Set_string of string ref
  | Int of (int -> unit)
  | Set_int of int ref
  | Float of (float -> unit)
  | Set_float of float ref
  | Tuple of spec list
  | Symbol of string list * (string -> unit)
  | Rest of (string -> unit)
  | Rest_all of (string list -> unit)
  | Expand of (string -> string array)

type key = string

type doc = string

type usage_msg = string

type anon_fun = (string -> unit)

val parse : (key * spec * doc) list -> anon_fun -> usage_msg -> unit
(** Parses [Sys.argv]; words that are not options go to the function. On an error or [-help], prints
    the usage and exits. *)

val parse_dynamic : (key * spec * doc) list ref -> anon_fun -> usage_msg -> unit
(** Like {!parse}, but the options may change as it goes. *)

val parse_argv :
  ?current: int ref -> string array -> (key * spec * doc) list -> anon_fun -> usage_msg -> unit
(** Parses an array from after [current]. Raises {!Bad} or {!Help} rather than exiting. *)

val parse_argv_dynamic :
  ?current:int ref -> string array -> (key * spec * doc) list ref -> anon_fun -> string -> unit
(** Like {!parse_argv}, but the options may change as it goes. *)

val parse_and_expand_argv_dynamic :
  int ref -> string array ref -> (key * spec * doc) list ref -> anon_fun -> string -> unit
(** Like {!parse_argv_dynamic}, allowing [Expand], which updates the array. *)

val parse_expand : (key * spec * doc) list -> anon_fun -> usage_msg -> unit
(** Like {!parse}, allowing [Expand]. *)

exception Help of string
(** Help was asked for; carries the usage. *)

exception Bad of string
(** The command line is wrong. An option's function may raise it to refuse a value. *)

val usage : (key * spec * doc) list -> usage_msg -> unit
(** Prints the usage on [stderr]. Options with no documentation are left out. *)

val usage_string : (key * spec * doc) list -> usage_msg -> string
(** What {!usage} would print. *)

val align : ?limit: int -> (key * spec * doc) list -> (key * spec * doc) list
(** Lines up the documentation, each after its first tab or space. Options longer than [limit] stick
    out. *)

val current : int ref
(** The index of the word being parsed. *)

val read_arg : string -> string array
(** Reads words from a file, one a line. *)

val read_arg0 : string -> string array
(** Reads words from a file, each ended by a null byte. *)

val write_arg : string -> string array -> unit
(** Writes words for {!read_arg}. *)

val write_arg0 : string -> string array -> unit
(** Writes words for {!read_arg0}. *)
