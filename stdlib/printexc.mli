(** Printing exceptions and backtraces. Backtraces need [-g], and [OCAMLRUNPARAM=b] or
    {!record_backtrace}. *)

type t = exn = ..

val to_string : exn -> string
(** Describes an exception, trying the registered printers first. *)

val to_string_default : exn -> string
(** Describes an exception without the registered printers. *)

val print : ('a -> 'b) -> 'a -> 'b
(** Applies the function; an exception is reported on [stderr] and raised again. *)

val catch : ('a -> 'b) -> 'a -> 'b
  [@@ocaml.deprecated "Uncaught exceptions are reported without it."]
(** Applies the function; an exception is reported on [stderr] and the program exits with 2. *)

val print_backtrace : out_channel -> unit
(** Prints where the latest exception was raised. *)

val get_backtrace : unit -> string
(** What {!print_backtrace} would print. *)

val record_backtrace : bool -> unit
(** Turns the recording of backtraces on or off. *)

val backtrace_status : unit -> bool
(** Whether backtraces are being recorded. *)

val register_printer : (exn -> string option) -> unit
(** Adds a printer, tried before the earlier ones. It passes by giving [None] or raising. *)

val use_printers : exn -> string option
(** What the registered printers make of an exception. *)

(** {1 Raw backtraces} *)

type raw_backtrace
(** Code addresses, cheap to take and not yet turned into locations. *)

type raw_backtrace_entry = private int

val raw_backtrace_entries : raw_backtrace -> raw_backtrace_entry array
(** The addresses, innermost first. *)

val get_raw_backtrace : unit -> raw_backtrace
(** The backtrace of the latest exception. *)

val print_raw_backtrace : out_channel -> raw_backtrace -> unit
(** Prints a backtrace, one call a line. *)

val raw_backtrace_to_string : raw_backtrace -> string
(** What {!print_raw_backtrace} would print. *)

external raise_with_backtrace : exn -> raw_backtrace -> 'a = "%raise_with_backtrace"
(** Raises an exception, continuing the given backtrace. *)

external get_callstack : int -> raw_backtrace = "caml_get_current_callstack"
(** At most this many of the calls now in progress. *)

val default_uncaught_exception_handler : exn -> raw_backtrace -> unit
(** Prints the exception and its backtrace on [stderr]. *)

val set_uncaught_exception_handler : (exn -> raw_backtrace -> unit) -> unit
(** Chooses what reports an uncaught exception, after the [at_exit] functions have run. *)

(** {1 Decoded backtraces} *)

type backtrace_slot
(** One call or raise. *)

val backtrace_slots : raw_backtrace -> backtrace_slot array option
(** Decodes a backtrace; [None] if it has no debugging information. *)

val backtrace_slots_of_raw_entry : raw_backtrace_entry -> backtrace_slot array option
(** Decodes one address, which stands for several calls if some were inlined. *)

type location = {
  filename : string;
  line_number : int;
  start_char : int;
  end_char : int;
  end_line : int;
  end_col : int;
}

module Slot : sig
  type t = backtrace_slot

  val is_raise : t -> bool
  (** Whether this is a raise rather than a call. *)

  val is_inline : t -> bool
  (** Whether the call was inlined. *)

  val location : t -> location option
  (** Its place in the source, if known. *)

  val name : t -> string option
  (** The enclosing function, if known. *)

  val format : int -> t -> string option
  (** The line that describes the slot at this index of a backtrace, if it has one. *)
end

type raw_backtrace_slot

val raw_backtrace_length : raw_backtrace -> int
(** The number of addresses. *)

val get_raw_backtrace_slot : raw_backtrace -> int -> raw_backtrace_slot
(** The innermost call at this index. *)

val convert_raw_backtrace_slot : raw_backtrace_slot -> backtrace_slot
(** Decodes one call. *)

val get_raw_backtrace_next_slot : raw_backtrace_slot -> raw_backtrace_slot option
(** The call into which this one was inlined, if any. *)

(** {1 Constructors} *)

val exn_slot_id : exn -> int
(** A number that identifies the exception's constructor. *)

val exn_slot_name : exn -> string
(** The name of the exception's constructor. *)

val string_of_extension_constructor : Obj.t -> string
(** Internal: describes a value of any extensible type. *)
