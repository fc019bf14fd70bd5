module Shared_list = Stdlib__Shared_list

type id = int

external start : (unit -> unit) -> id = "caml_domain_spawn"
external self : unit -> id = "caml_ml_domain_id" [@@noalloc]
external self_index : unit -> int = "caml_ml_domain_index" [@@noalloc]
external cpu_relax : unit -> unit = "caml_ml_domain_cpu_relax"
external recommended_domain_count : unit -> int = "caml_recommended_domain_count" [@@noalloc]

let is_main_domain () = self () = 0

module DLS = struct
  type 'a key = { index : int; initial : unit -> 'a }

  (* A slot holds any value. Its type is a record so that the array is never taken for floats. *)
  type slot = { mutable unused : unit } [@@warning "-unused-field"]

  external slots : unit -> slot array = "%dls_get"
  external set_slots : slot array -> unit = "caml_domain_dls_set" [@@noalloc]

  let unset = { unused = () }
  let key_count = Atomic.make 0

  (* Each runs in the parent, and returns what sets the key in the child. *)
  let inheritors : (unit -> unit -> unit) list Atomic.t = Atomic.make []

  (* Threads share the slots, and another may have replaced them while these were copied. *)
  let rec make_room index =
    let old = slots () in
    if index >= Array.length old then begin
      let larger = Array.append old (Array.make (index + 8) unset) in
      if slots () == old then set_slots larger else make_room index
    end

  let set (key : 'a key) (value : 'a) =
    make_room key.index;
    (slots ()).(key.index) <- Obj.magic (Sys.opaque_identity value)

  (* If another thread has initialised the key meanwhile, its value stands. *)
  let[@inline never] initialise (key : 'a key) : 'a =
    let value = key.initial () in
    make_room key.index;
    let slots = slots () in
    if slots.(key.index) == unset then slots.(key.index) <- Obj.magic (Sys.opaque_identity value);
    Obj.magic slots.(key.index)

  let[@inline] get (key : 'a key) : 'a =
    let slots = slots () in
    let slot = if key.index < Array.length slots then Array.unsafe_get slots key.index else unset in
    if slot == unset then initialise key else Obj.magic slot

  let inherit_with split key () =
    let value = split (get key) in
    fun () -> set key value

  let new_key ?split_from_parent initial =
    let key = { index = Atomic.fetch_and_add key_count 1; initial } in
    (match split_from_parent with
    | Some split -> Shared_list.push inheritors (inherit_with split key)
    | None -> ());
    key
end

let exit_hooks : (unit -> unit) list DLS.key = DLS.new_key (fun () -> [])

let rec run_exit_hooks () =
  match DLS.get exit_hooks with
  | [] -> ()
  | hook :: earlier ->
      DLS.set exit_hooks earlier;
      hook ();
      run_exit_hooks ()

let at_exit hook =
  do_domain_local_at_exit := run_exit_hooks;
  DLS.set exit_hooks (hook :: DLS.get exit_hooks)

(* [None] once a domain has been spawned. *)
let first_spawn_hooks : (unit -> unit) list option ref = ref (Some [])

let before_first_spawn hook =
  match !first_spawn_hooks with
  | Some earlier -> first_spawn_hooks := Some (hook :: earlier)
  | None -> invalid_arg "first domain already spawned"

let run_first_spawn_hooks () =
  match !first_spawn_hooks with
  | None -> ()
  | Some hooks ->
      first_spawn_hooks := None;
      List.iter (fun hook -> hook ()) (List.rev hooks)

(* [Printexc] has these too, but linking it changes how uncaught exceptions are worded. *)
type backtrace

external backtrace : unit -> backtrace = "caml_get_exception_raw_backtrace"
external raise_with_backtrace : exn -> backtrace -> 'a = "%raise_with_backtrace"

type 'a outcome = Running | Returned of 'a | Raised of exn * backtrace
type 'a t = { id : id; outcome : 'a outcome ref }

external await_end : id -> unit = "caml_domain_await_end"

let attempt work = match work () with x -> Returned x | exception e -> Raised (e, backtrace ())

(* An exception from an exit hook is the outcome only if the work itself succeeded. *)
let run work =
  let outcome = attempt work in
  match (outcome, attempt run_exit_hooks) with
  | Returned _, Raised (error, trace) -> Raised (error, trace)
  | _ -> outcome

let spawn work =
  run_first_spawn_hooks ();
  CamlinternalLazy.has_rivals := true;
  let heritage = List.map (fun inheritor -> inheritor ()) (Atomic.get DLS.inheritors) in
  let outcome = ref Running in
  let work () =
    List.iter (fun install -> install ()) heritage;
    work ()
  in
  { id = start (fun () -> outcome := run work); outcome }

let join { id; outcome } =
  await_end id;
  match !outcome with
  | Returned result -> result
  | Raised (error, trace) -> raise_with_backtrace error trace
  | Running -> failwith "Domain.join: the domain was interrupted as it ended"

let get_id domain = domain.id
