(** Statistics and control of the garbage collector, and finalisers. *)

type stat =
  { minor_words : float;
    promoted_words : float;
    major_words : float;
    minor_collections : int;
    major_collections : int;
    heap_words : int;
    heap_chunks : int;
    live_words : int;
    live_blocks : int;
    free_words : int;
    free_blocks : int;
    largest_free : int;
    fragments : int;
    compactions : int;
    top_heap_words : int;
    stack_size: int;
    forced_major_collections: int;
}
(** Counters since the program started, and the present state of the heap. Sizes are in words. *)

type control =
  { minor_heap_size : int;
    major_heap_increment : int;
    space_overhead : int;
    verbose : int;
    max_overhead : int;
    stack_limit : int;
    allocation_policy : int;
    window_size : int;
    custom_major_ratio : int;
    custom_minor_ratio : int;
    custom_minor_max_size : int;
  }
(** The collector's settings. Sizes are in words, and overheads in percent. *)

external stat : unit -> stat = "caml_gc_stat"
(** Makes a full collection, then returns exact statistics. *)

external quick_stat : unit -> stat = "caml_gc_quick_stat"
(** Statistics without a collection; the counts of live and free data are not exact. *)

external counters : unit -> float * float * float = "caml_gc_counters"
(** The words that this domain has allocated young, promoted, and put in the major heap. *)

external minor_words : unit -> (float [@unboxed])
  = "caml_gc_minor_words" "caml_gc_minor_words_unboxed"
(** The words that this domain has allocated in the minor heap. *)

external get : unit -> control
  = "caml_gc_get" [@@alert unsynchronized_access "Every domain shares the collector's settings."]
(** The current settings. *)

external set : control -> unit
  = "caml_gc_set" [@@alert unsynchronized_access "Every domain shares the collector's settings."]
(** Changes the settings. *)

external minor : unit -> unit = "caml_gc_minor"
(** Empties the minor heap. *)

external major_slice : int -> int = "caml_gc_major_slice"
(** Brings the next major collection nearer by this many words, or a fitting amount for 0. *)

external major : unit -> unit = "caml_gc_major"
(** Makes a major collection. *)

external full_major : unit -> unit = "caml_gc_full_major"
(** Frees everything that is unreachable. *)

external compact : unit -> unit = "caml_gc_compaction"
(** {!full_major}, then gives free memory back to the system. *)

val print_stat : out_channel -> unit
(** Prints {!stat}, one figure a line. *)

val allocated_bytes : unit -> float
(** The bytes that this domain has allocated. *)

external get_minor_free : unit -> int = "caml_get_minor_free"
(** The words left in this domain's minor heap. *)

val finalise : ('a -> unit) -> 'a -> unit
(** Calls the function on the value once it is unreachable. Raises [Invalid_argument] unless the
    value is in the heap. *)

val finalise_last : (unit -> unit) -> 'a -> unit
(** Like {!finalise}, but only when the value can never come back, and without it. *)

val finalise_release : unit -> unit
(** From within a finaliser, lets the next one start. *)

type alarm

val create_alarm : (unit -> unit) -> alarm
(** Calls the function at the end of each major cycle, while this domain lives. *)

val delete_alarm : alarm -> unit
(** Stops an alarm. *)

val eventlog_pause : unit -> unit [@@ocaml.deprecated "It does nothing."]
(** Does nothing. *)

val eventlog_resume : unit -> unit [@@ocaml.deprecated "It does nothing."]
(** Does nothing. *)

(** Sampling of allocations. It is not supported. *)
module Memprof : sig
  type t

  type allocation_source = Normal | Marshal | Custom | Map_file

  val string_of_allocation_source : allocation_source -> string
  (** The name of the constructor. *)

  type allocation = private
    { n_samples : int;
      size : int;
      source : allocation_source;
      callstack : Printexc.raw_backtrace
    }

  type ('minor, 'major) tracker = {
    alloc_minor: allocation -> 'minor option;
    alloc_major: allocation -> 'major option;
    promote: 'minor -> 'major option;
    dealloc_minor: 'minor -> unit;
    dealloc_major: 'major -> unit;
  }

  val null_tracker : ('minor, 'major) tracker
  (** Callbacks that follow nothing. *)

  val start : sampling_rate:float -> ?callstack_size:int -> ('minor, 'major) tracker -> t
  (** Raises [Failure]. *)

  val stop : unit -> unit
  (** Raises [Failure]. *)

  val discard : t -> unit
  (** Raises [Failure]. *)
end

type suspended_collection_work

external ramp_up : (unit -> 'a) -> 'a * suspended_collection_work = "caml_ml_gc_ramp_up"
(** Runs a function that builds long-lived data, and returns the collection work put off
    meanwhile. *)

external ramp_down : suspended_collection_work -> unit = "caml_ml_gc_ramp_down"
(** Takes up work that {!ramp_up} put off. *)
