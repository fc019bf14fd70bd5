type t = { id : int; mutable has_ended : bool }

external spawn : (unit -> unit) -> unit = "caml_thread_spawn"
external descriptor : unit -> t option = "caml_thread_descriptor" [@@noalloc]
external set_descriptor : t option -> unit = "caml_thread_set_descriptor" [@@noalloc]
external yield : unit -> unit = "caml_thread_yield"
external set_current_thread_name : string -> unit = "caml_thread_set_name"

exception Exit

let next_id = Atomic.make 0
let fresh () = { id = Atomic.fetch_and_add next_id 1; has_ended = false }

(* A thread that [create] did not start is described when it first asks. *)
let self () =
  match descriptor () with
  | Some thread -> thread
  | None ->
      let thread = fresh () in
      set_descriptor (Some thread);
      thread

let id thread = thread.id
let exit () = raise Exit

let default_uncaught_exception_handler error =
  let backtrace = Printexc.get_raw_backtrace () in
  Printf.eprintf "Thread %d killed on uncaught exception %s\n" (id (self ()))
    (Printexc.to_string error);
  if Printexc.backtrace_status () then Printexc.print_raw_backtrace stderr backtrace;
  flush stderr

let uncaught_exception_handler = ref default_uncaught_exception_handler
let set_uncaught_exception_handler handler = uncaught_exception_handler := handler

let report error =
  let backtrace = Printexc.get_raw_backtrace () in
  try !uncaught_exception_handler error with
  | Exit -> ()
  | second ->
      let second_backtrace = Printexc.get_raw_backtrace () in
      let print heading error backtrace =
        Printf.eprintf "Thread %d %s %s\n" (id (self ())) heading (Printexc.to_string error);
        Printexc.print_raw_backtrace stderr backtrace
      in
      print "killed on uncaught exception" error backtrace;
      print "uncaught exception handler raised" second second_backtrace;
      flush stderr

let lock = Mutex.create ()
let some_thread_ended = Condition.create ()

let mark_ended thread =
  Mutex.protect lock (fun () ->
      thread.has_ended <- true;
      Condition.broadcast some_thread_ended)

let create work argument =
  let thread = fresh () in
  let body () =
    set_descriptor (Some thread);
    Fun.protect ~finally:(fun () -> mark_ended thread) @@ fun () ->
    try ignore (work argument) with Exit -> () | error -> report error
  in
  spawn body;
  thread

let join thread =
  Mutex.protect lock (fun () ->
      while not thread.has_ended do
        Condition.wait some_thread_ended lock
      done)

let delay = Unix.sleepf
let select = Unix.select
let wait_pid process = Unix.waitpid [] process
let sigmask = Unix.sigprocmask
let wait_signal = Unix.sigwait

let wait_timed_read descriptor seconds =
  match select [ descriptor ] [] [] seconds with [], _, _ -> false | _ -> true

let wait_timed_write descriptor seconds =
  match select [] [ descriptor ] [] seconds with _, [], _ -> false | _ -> true

let () = ignore (self ())
