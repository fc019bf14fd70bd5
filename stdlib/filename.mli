(** File names as text, and temporary files. *)

val current_dir_name : string
(** ["."]. *)

val parent_dir_name : string
(** [".."]. *)

val dir_sep : string
(** ["/"]. *)

val concat : string -> string -> string
(** The name of a file within a directory. *)

val is_relative : string -> bool
(** Whether the name does not start at the root. *)

val is_implicit : string -> bool
(** Whether the name is relative and starts with neither [./] nor [../]. *)

val check_suffix : string -> string -> bool
(** [check_suffix name suffix] tells whether [name] ends so. *)

val chop_suffix : string -> string -> string
(** Removes a suffix. Raises [Invalid_argument] if it is not there. *)

val chop_suffix_opt : suffix:string -> string -> string option
(** Removes a suffix, if it is there. *)

val extension : string -> string
(** The last component from its last dot on, or [""]. Leading dots do not count. *)

val remove_extension : string -> string
(** The name without its {!extension}. *)

val chop_extension : string -> string
(** Like {!remove_extension}, but raises [Invalid_argument] if there is none. *)

val basename : string -> string
(** The last component, as POSIX's [basename] gives it. *)

val dirname : string -> string
(** What comes before the last component, as POSIX's [dirname] gives it. *)

val null : string
(** ["/dev/null"]. *)

val temp_file : ?temp_dir: string -> string -> string -> string
(** [temp_file prefix suffix] creates an empty private file with a fresh name, and returns the
    name. *)

val open_temp_file :
  ?mode: open_flag list -> ?perms: int -> ?temp_dir: string -> string -> string ->
  string * out_channel
(** Like {!temp_file}, but also opens the file for writing. *)

val temp_dir : ?temp_dir: string -> ?perms:int -> string -> string -> string
(** Like {!temp_file}, for a directory. *)

val get_temp_dir_name : unit -> string
(** Where temporary files go: at first [TMPDIR], or else [/tmp]. *)

val set_temp_dir_name : string -> unit
(** Changes where this domain, and those it spawns, put temporary files. *)

val quote : string -> string
(** Makes a string one word for the shell. *)

val quote_command :
  string -> ?stdin:string -> ?stdout:string -> ?stderr:string -> string list -> string
(** A shell command that runs a program with these arguments and redirections. *)
