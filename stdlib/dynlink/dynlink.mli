(** mlc cannot load plugins. This module lets a program that may load some be built and run without
    them: each attempt raises [Error (Cannot_open_dynamic_library _)], the only kind of error. *)

type linking_error = private
  | Undefined_global of string
  | Unavailable_primitive of string
  | Uninitialized_global of string

type error = private
  | Not_a_bytecode_file of string
  | Inconsistent_import of string
  | Unavailable_unit of string
  | Unsafe_file
  | Linking_error of string * linking_error
  | Corrupted_interface of string
  | Cannot_open_dynamic_library of exn
  | Library's_module_initializers_failed of exn
  | Inconsistent_implementation of string
  | Module_already_loaded of string
  | Private_library_cannot_implement_interface of string

exception Error of error

val error_message : error -> string

(** Always [true]. *)
val is_native : bool

(** Replaces the extension of a [.cmo] or [.cma] file with [.cmxs]. *)
val adapt_filename : string -> string

(** These raise [Error]. *)

val loadfile : string -> unit
val loadfile_private : string -> unit

(** These limit what a plugin may use, and so have no effect. *)

val set_allowed_units : string list -> unit
val allow_only : string list -> unit
val prohibit : string list -> unit
val allow_unsafe_modules : bool -> unit

(** These list the units that a plugin could use: none. *)

val main_program_units : unit -> string list
val public_dynamically_loaded_units : unit -> string list
val all_units : unit -> string list

(** Always [None]. *)
val unsafe_get_global_value : bytecode_or_asm_symbol:string -> Obj.t option
