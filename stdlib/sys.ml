external argv : string array = "%sys_argv"
external file_exists : string -> bool = "caml_sys_file_exists"
external is_directory : string -> bool = "caml_sys_is_directory"
external is_regular_file : string -> bool = "caml_sys_is_regular_file"
external remove : string -> unit = "caml_sys_remove"
external rename : string -> string -> unit = "caml_sys_rename"
external getenv : string -> string = "caml_sys_getenv"
external command : string -> int = "caml_sys_system_command"
external time : unit -> (float [@unboxed]) = "caml_sys_time" "caml_sys_time_unboxed" [@@noalloc]
external chdir : string -> unit = "caml_sys_chdir"
external mkdir : string -> int -> unit = "caml_sys_mkdir"
external rmdir : string -> unit = "caml_sys_rmdir"
external getcwd : unit -> string = "caml_sys_getcwd"
external readdir : string -> string array = "caml_sys_read_directory"
external runtime_variant : unit -> string = "caml_runtime_variant"
external runtime_parameters : unit -> string = "caml_runtime_parameters"
external poll_actions : unit -> unit = "%poll"
external opaque_identity : 'a -> 'a = "%opaque"
external executable_path : unit -> string = "caml_sys_executable_name"
external getenv_opt : string -> string option = "caml_sys_getenv_opt"
external enable_runtime_warnings : bool -> unit = "caml_ml_enable_runtime_warnings"
external runtime_warnings_enabled : unit -> bool = "caml_ml_runtime_warnings_enabled"

let executable_name = executable_path ()
let io_buffer_size = 65536
let interactive = ref false

(* Every target is a little-endian, 64-bit Unix. *)

type backend_type =
  | Native
  | Bytecode
  | Other of string

let os_type = "Unix"
let backend_type = Native
let unix = true
let win32 = false
let cygwin = false
let word_size = 64
let int_size = 63
let big_endian = false
let max_array_length = 0x3f_ffff_ffff_ffff
let max_floatarray_length = max_array_length
let max_string_length = (8 * max_array_length) - 1

(* Signals *)

type signal = int

type signal_behavior =
    Signal_default
  | Signal_ignore
  | Signal_handle of (signal -> unit)

external signal : signal -> signal_behavior -> signal_behavior = "caml_install_signal_handler"
external system_signal : signal -> int = "caml_sys_convert_signal_number"
external portable_signal : int -> signal = "caml_sys_rev_convert_signal_number"

let set_signal number behavior = ignore (signal number behavior)

(* Requests to end *)
let sighup = -4
let sigint = -6
let sigkill = -7
let sigquit = -9
let sigterm = -11

(* Faults *)
let sigabrt = -1
let sigfpe = -3
let sigill = -5
let sigsegv = -10
let sigbus = -22
let sigsys = -24
let sigtrap = -25

(* Job control *)
let sigchld = -14
let sigcont = -15
let sigstop = -16
let sigtstp = -17
let sigttin = -18
let sigttou = -19

(* Timers and limits *)
let sigalrm = -2
let sigvtalrm = -20
let sigprof = -21
let sigxcpu = -27
let sigxfsz = -28

(* Input and output *)
let sigpipe = -8
let sigpoll = -23
let sigurg = -26
let sigio = -29
let sigwinch = -30

(* Free for programs *)
let sigusr1 = -12
let sigusr2 = -13

(* From -1 downwards. *)
let signal_names =
  [ "ABRT"; "ALRM"; "FPE"; "HUP"; "ILL"; "INT"; "KILL"; "PIPE"; "QUIT"; "SEGV"; "TERM"; "USR1";
    "USR2"; "CHLD"; "CONT"; "STOP"; "TSTP"; "TTIN"; "TTOU"; "VTALRM"; "PROF"; "BUS"; "POLL"; "SYS";
    "TRAP"; "URG"; "XCPU"; "XFSZ"; "IO"; "WINCH" ]

let signal_to_string number =
  let rec find candidate = function
    | [] -> invalid_arg "Sys.signal_to_string"
    | name :: others -> if candidate = number then "SIG" ^ name else find (candidate - 1) others
  in
  if number >= 0 then "SIG(" ^ string_of_int number ^ ")" else find sigabrt signal_names

let signal_of_int n = if n < 0 then invalid_arg "Sys.signal_of_int" else portable_signal n

let signal_to_int number =
  if number < sigwinch then invalid_arg "Sys.signal_to_int" else system_signal number

exception Break

let catch_break enabled =
  set_signal sigint (if enabled then Signal_handle (fun _ -> raise Break) else Signal_default)

(* Versions *)

type extra_prefix = Plus | Tilde
type extra_info = extra_prefix * string

type ocaml_release_info = {
  major : int;
  minor : int;
  patchlevel : int;
  extra : extra_info option
}

let ocaml_version = "5.4.0"
let development_version = false
let ocaml_release = { major = 5; minor = 4; patchlevel = 0; extra = None }

module Immediate64 = struct
  module type Non_immediate = sig
    type t
  end

  module type Immediate = sig
    type t [@@immediate]
  end

  module Make (Immediate : Immediate) (Non_immediate : Non_immediate) = struct
    type t = Immediate.t [@@immediate64]
    type 'a repr = Immediate : Immediate.t repr | Non_immediate : Non_immediate.t repr

    let repr : t repr = Immediate
  end
end
