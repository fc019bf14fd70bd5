(** The process, its files and its signals. A failure of the system raises [Sys_error]. *)

external argv : string array = "%sys_argv"
(** The command line, starting with the name of the program. *)

val executable_name : string
(** The path of the running program. *)

external file_exists : string -> bool = "caml_sys_file_exists"
(** Whether anything has this path. *)

external is_directory : string -> bool = "caml_sys_is_directory"
(** Whether this existing path is a directory. *)

external is_regular_file : string -> bool = "caml_sys_is_regular_file"
(** Whether this existing path is an ordinary file. *)

external remove : string -> unit = "caml_sys_remove"
(** Deletes a file. *)

external rename : string -> string -> unit = "caml_sys_rename"
(** Moves a file or directory, replacing the target. *)

external getenv : string -> string = "caml_sys_getenv"
(** The value of an environment variable. Raises [Not_found]. *)

val getenv_opt : string -> string option
(** The value of an environment variable, if it is set. *)

external command : string -> int = "caml_sys_system_command"
(** Runs a shell command and returns its status. *)

external time : unit -> (float [@unboxed]) = "caml_sys_time" "caml_sys_time_unboxed" [@@noalloc]
(** Seconds of processor time used so far. *)

external chdir : string -> unit = "caml_sys_chdir"
(** Changes the working directory. *)

external mkdir : string -> int -> unit = "caml_sys_mkdir"
(** Creates a directory with these permissions. *)

external rmdir : string -> unit = "caml_sys_rmdir"
(** Deletes an empty directory. *)

external getcwd : unit -> string = "caml_sys_getcwd"
(** The working directory. *)

external readdir : string -> string array = "caml_sys_read_directory"
(** The names in a directory, in no fixed order, without [.] and [..]. *)

val io_buffer_size : int
(** The size in bytes of a channel's buffer. *)

val interactive : bool ref [@@alert unsynchronized_access "Every domain shares this flag."]
(** True in a toplevel, so false in compiled programs. *)

(** {1 The platform} *)

val os_type : string
(** ["Unix"]. *)

(** How a program is run. *)
type backend_type =
  | Native
  | Bytecode
  | Other of string

val backend_type : backend_type
(** [Native]. *)

val unix : bool
(** Whether {!os_type} is ["Unix"]. *)

val win32 : bool
(** Whether {!os_type} is ["Win32"]. *)

val cygwin : bool
(** Whether {!os_type} is ["Cygwin"]. *)

val word_size : int
(** The bits in a machine word. *)

val int_size : int
(** The bits in an [int]. *)

val big_endian : bool
(** Whether the high byte of a word is stored first. *)

val max_string_length : int
(** The length of the longest string. *)

val max_array_length : int
(** The length of the longest array. *)

val max_floatarray_length : int
(** The length of the longest [floatarray]. *)

external runtime_variant : unit -> string = "caml_runtime_variant"
(** The suffix that names the build of the runtime; usually empty. *)

external runtime_parameters : unit -> string = "caml_runtime_parameters"
(** The runtime's settings, in the syntax of [OCAMLRUNPARAM]. *)

external poll_actions : unit -> unit = "%poll"
(** Runs any signal handlers and finalisers that are waiting. *)

(** {1 Signals} *)

type signal = int
(** One of the negative, portable numbers below, or a positive number of the system's. *)

(** What to do when a signal arrives. *)
type signal_behavior =
    Signal_default
  | Signal_ignore
  | Signal_handle of (signal -> unit)

external signal : signal -> signal_behavior -> signal_behavior = "caml_install_signal_handler"
(** Sets the behaviour for a signal and returns the previous one. *)

val set_signal : signal -> signal_behavior -> unit
(** Sets the behaviour for a signal. *)

val sigabrt : signal
(** The process aborted. *)

val sigalrm : signal
(** A timer ran out. *)

val sigfpe : signal
(** An arithmetic fault. *)

val sighup : signal
(** The terminal went away. *)

val sigill : signal
(** An illegal instruction. *)

val sigint : signal
(** Interrupted from the keyboard. *)

val sigkill : signal
(** Ends the process; cannot be handled. *)

val sigpipe : signal
(** A write to a pipe that nobody reads. *)

val sigquit : signal
(** Quit from the keyboard. *)

val sigsegv : signal
(** A bad memory access. *)

val sigterm : signal
(** A request to end. *)

val sigusr1 : signal
(** The first signal free for programs. *)

val sigusr2 : signal
(** The second signal free for programs. *)

val sigchld : signal
(** A child process ended or stopped. *)

val sigcont : signal
(** Resumes a stopped process. *)

val sigstop : signal
(** Stops the process; cannot be handled. *)

val sigtstp : signal
(** Stopped from the keyboard. *)

val sigttin : signal
(** A background process read the terminal. *)

val sigttou : signal
(** A background process wrote to the terminal. *)

val sigvtalrm : signal
(** A timer of processor time ran out. *)

val sigprof : signal
(** The profiling timer ran out. *)

val sigbus : signal
(** A bus fault. *)

val sigpoll : signal
(** An event on a polled device. *)

val sigsys : signal
(** A bad system call. *)

val sigtrap : signal
(** A breakpoint. *)

val sigurg : signal
(** Urgent data on a socket. *)

val sigxcpu : signal
(** The limit on processor time was passed. *)

val sigxfsz : signal
(** The limit on file size was passed. *)

val sigio : signal
(** A descriptor is ready. *)

val sigwinch : signal
(** The terminal was resized. *)

val signal_to_string : signal -> string
(** The POSIX name of a signal, or ["SIG(n)"] for a number of the system's. *)

val signal_of_int : int -> signal
(** The portable number for one of the system's, where there is one. *)

val signal_to_int : signal -> int
(** The system's number for a signal. *)

exception Break
(** Raised on an interrupt from the keyboard, after [catch_break true]. *)

val catch_break : bool -> unit
(** Chooses whether an interrupt raises {!Break} or ends the program. *)

(** {1 Versions} *)

val ocaml_version : string
(** The version of the language, as ["major.minor.patch"]. *)

val development_version : bool
(** Whether that version is unreleased. *)

type extra_prefix = Plus | Tilde

type extra_info = extra_prefix * string

type ocaml_release_info = {
  major : int;
  minor : int;
  patchlevel : int;
  extra : extra_info option
}

val ocaml_release : ocaml_release_info
(** {!ocaml_version} in parts. *)

val enable_runtime_warnings : bool -> unit
  [@@alert unsynchronized_access "Every domain shares this setting."]
(** Turns the runtime's warnings on or off. *)

val runtime_warnings_enabled : unit -> bool
  [@@alert unsynchronized_access "Every domain shares this setting."]
(** Whether the runtime's warnings are on. *)

(** {1 Optimisation} *)

external opaque_identity : 'a -> 'a = "%opaque"
(** The identity, but the optimiser can assume nothing of its result, nor drop its argument. *)

(** Types that are immediate on 64-bit machines only. *)
module Immediate64 : sig
  module type Non_immediate = sig
    type t
  end

  module type Immediate = sig
    type t [@@immediate]
  end

  module Make(Immediate : Immediate)(Non_immediate : Non_immediate) : sig
    type t [@@immediate64]

    (** The two choices. *)
    type 'a repr =
      | Immediate : Immediate.t repr
      | Non_immediate : Non_immediate.t repr

    val repr : t repr
    (** Which of the two representations is in use. *)
  end
end
