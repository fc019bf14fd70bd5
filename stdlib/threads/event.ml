(* One call of [sync] that has to wait. It leaves an offer at each of its channels, and the first
   partner to take one settles it; its other offers are then stale. *)
type attempt = { mutable is_settled : bool; settled : Condition.t }

type 'a channel = {
  senders : (attempt * (unit -> 'a)) Queue.t;
  receivers : (attempt * ('a -> unit)) Queue.t;
}

(* A single communication. Both functions run under [lock], and tell their result to the function
   that they are given; [try_now] says whether it did. *)
type 'a base = { try_now : ('a -> unit) -> bool; offer : attempt -> ('a -> unit) -> unit }

type +'a event =
  | Base of (unit -> 'a) base
  | Choice of 'a event list
  | With_abort of 'a event * (unit -> unit)
  | Guarded of (unit -> 'a event)

let lock = Mutex.create ()
let new_channel () = { senders = Queue.create (); receivers = Queue.create () }

let rec take_partner offers =
  match Queue.take_opt offers with
  | None -> None
  | Some (attempt, _) when attempt.is_settled -> take_partner offers
  | Some (attempt, exchange) ->
      attempt.is_settled <- true;
      Condition.signal attempt.settled;
      Some exchange

(* Stale offers go first, so that a channel that is never chosen does not collect them. *)
let rec add_offer offers offer =
  match Queue.peek_opt offers with
  | Some (attempt, _) when attempt.is_settled ->
      ignore (Queue.take offers);
      add_offer offers offer
  | _ -> Queue.add offer offers

let send channel message =
  let try_now tell =
    match take_partner channel.receivers with
    | None -> false
    | Some deliver ->
        deliver message;
        tell ignore;
        true
  in
  let offer attempt tell = add_offer channel.senders (attempt, fun () -> tell ignore; message) in
  Base { try_now; offer }

let receive channel =
  let try_now tell =
    match take_partner channel.senders with
    | None -> false
    | Some collect ->
        tell (Fun.const (collect ()));
        true
  in
  let offer attempt tell =
    add_offer channel.receivers (attempt, fun message -> tell (Fun.const message))
  in
  Base { try_now; offer }

let always result =
  Base { try_now = (fun tell -> tell (Fun.const result); true); offer = (fun _ _ -> ()) }

let choose events = Choice events
let wrap_abort event abort = With_abort (event, abort)
let guard make = Guarded make

let rec wrap event after =
  match event with
  | Base { try_now; offer } ->
      let through tell result = tell (fun () -> after (result ())) in
      let try_now tell = try_now (through tell) in
      Base { try_now; offer = (fun attempt tell -> offer attempt (through tell)) }
  | Choice events -> Choice (List.map (fun event -> wrap event after) events)
  | With_abort (event, abort) -> With_abort (wrap event after, abort)
  | Guarded make -> Guarded (fun () -> wrap (make ()) after)

(* The communications of an event, each with the abort functions around it, and all of those. *)
let flatten event =
  let bases = ref [] and aborts = ref [] in
  let rec add around = function
    | Base base -> bases := (base, around) :: !bases
    | Choice events -> List.iter (add around) events
    | Guarded make -> add around (make ())
    | With_abort (event, abort) ->
        let abort = ref abort in
        aborts := abort :: !aborts;
        add (abort :: around) event
  in
  add [] event;
  (!bases, !aborts)

(* Each attempt starts its search at another alternative, so that none starves. *)
let turn = ref 0

let rotated alternatives =
  incr turn;
  let start = !turn mod max 1 (List.length alternatives) in
  List.drop start alternatives @ List.take start alternatives

let attempt ~waits event =
  let bases, aborts = flatten event and outcome = ref None in
  let tell around result = outcome := Some (result, around) in
  let wait () =
    let attempt = { is_settled = false; settled = Condition.create () } in
    List.iter (fun (base, around) -> base.offer attempt (tell around)) bases;
    Fun.protect ~finally:(fun () -> attempt.is_settled <- true) @@ fun () ->
    while not attempt.is_settled do
      Condition.wait attempt.settled lock
    done
  in
  Mutex.protect lock (fun () ->
      let happens (base, around) = base.try_now (tell around) in
      if (not (List.exists happens (rotated bases))) && waits then wait ());
  let spared = match !outcome with Some (_, around) -> around | None -> [] in
  List.iter (fun abort -> if not (List.memq abort spared) then !abort ()) aborts;
  Option.map (fun (result, _) -> result ()) !outcome

let poll event = attempt ~waits:false event
let sync event = Option.get (attempt ~waits:true event)
let select events = sync (choose events)
