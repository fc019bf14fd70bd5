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

external stat : unit -> stat = "caml_gc_stat"
external quick_stat : unit -> stat = "caml_gc_quick_stat"
external counters : unit -> float * float * float = "caml_gc_counters"
external minor_words : unit -> (float [@unboxed])
  = "caml_gc_minor_words" "caml_gc_minor_words_unboxed"
external get : unit -> control
  = "caml_gc_get" [@@alert unsynchronized_access "Every domain shares the collector's settings."]
external set : control -> unit
  = "caml_gc_set" [@@alert unsynchronized_access "Every domain shares the collector's settings."]
external minor : unit -> unit = "caml_gc_minor"
external major_slice : int -> int = "caml_gc_major_slice"
external major : unit -> unit = "caml_gc_major"
external full_major : unit -> unit = "caml_gc_full_major"
external compact : unit -> unit = "caml_gc_compaction"
external get_minor_free : unit -> int = "caml_get_minor_free"
external finalise : ('a -> unit) -> 'a -> unit = "caml_final_register"
external finalise_last : (unit -> unit) -> 'a -> unit = "caml_final_register_called_without_value"
external finalise_release : unit -> unit = "caml_final_release"

type suspended_collection_work
external ramp_up : (unit -> 'a) -> 'a * suspended_collection_work = "caml_ml_gc_ramp_up"
external ramp_down : suspended_collection_work -> unit = "caml_ml_gc_ramp_down"

let allocated_bytes () =
  let minor, promoted, major = counters () in
  (minor -. promoted +. major) *. 8.

(* Figures are aligned on the right, to the width of the first. *)
let print_table channel rows =
  let width = String.length (string_of_int (snd (List.hd rows))) in
  let print (label, figure) =
    let figure = Stdlib__Padding.pad Right width (string_of_int figure) in
    output_string channel (label ^ " " ^ figure ^ "\n")
  in
  List.iter print rows

let print_stat channel =
  let s = stat () in
  let line label figure = print_table channel [ (label, figure) ] in
  line "minor_collections:     " s.minor_collections;
  line "major_collections:     " s.major_collections;
  line "compactions:           " s.compactions;
  line "forced_major_collections:" s.forced_major_collections;
  print_table channel
    [
      ("\nminor_words:   ", truncate s.minor_words);
      ("promoted_words:", truncate s.promoted_words);
      ("major_words:   ", truncate s.major_words);
    ];
  print_table channel
    [
      ("\ntop_heap_words:", s.top_heap_words);
      ("heap_words:    ", s.heap_words);
      ("live_words:    ", s.live_words);
      ("free_words:    ", s.free_words);
      ("largest_free:  ", s.largest_free);
      ("fragments:     ", s.fragments);
    ];
  line "\nlive_blocks:" s.live_blocks;
  line "free_blocks:" s.free_blocks;
  line "heap_chunks:" s.heap_chunks

type alarm = bool Atomic.t

let delete_alarm running = Atomic.set running false

(* An unreachable token is finalised once a cycle; its finaliser registers it again. *)
let create_alarm ring =
  let running = Atomic.make true in
  let rec on_cycle token =
    if Atomic.get running then begin
      finalise on_cycle token;
      ring ()
    end
  in
  Domain.at_exit (fun () -> delete_alarm running);
  finalise on_cycle (ref ring);
  running

let eventlog_pause () = ()
let eventlog_resume () = ()

module Memprof = struct
  type t

  type allocation_source = Normal | Marshal | Custom | Map_file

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

  let string_of_allocation_source = function
    | Normal -> "Normal"
    | Marshal -> "Marshal"
    | Custom -> "Custom"
    | Map_file -> "Map_file"

  let null_tracker =
    let untracked _ = None in
    {
      alloc_minor = untracked;
      alloc_major = untracked;
      promote = untracked;
      dealloc_minor = ignore;
      dealloc_major = ignore;
    }

  let unsupported () = failwith "Gc.Memprof is not supported"
  let start ~sampling_rate:_ ?callstack_size:_ _ = unsupported ()
  let stop () = unsupported ()
  let discard _ = unsupported ()
end

(* A program that uses this module reports an uncaught exception through Printexc. *)
let () = ignore Printexc.to_string
