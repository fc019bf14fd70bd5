(* A domain collects alone until it lets a young value out. Each way of letting one out is tried
   while both sides allocate, and the values must stay whole and keep their identity. *)

type cell = { stamp : int; mutable items : int list; mutable link : cell option }

let fresh stamp = { stamp; items = [ stamp; stamp + 1; stamp + 2 ]; link = None }
let check cell = assert (cell.items = [ cell.stamp; cell.stamp + 1; cell.stamp + 2 ])

(* Allocates without a single store, so it may be collected alone. *)
let rec churn rounds =
  let rec build n list = if n = 0 then list else build (n - 1) (n :: list) in
  if rounds > 0 then begin
    ignore (Sys.opaque_identity (build 50 []));
    churn (rounds - 1)
  end

let rounds = 12
let garbage = if Sys.getenv_opt "OCAMLRUNPARAM" = None then 8000 else 20

let await turn wanted =
  while Atomic.get turn <> wanted do
    Domain.cpu_relax ()
  done

(* [give] runs on one domain and [take] on another, in turns, and each then allocates. *)
let exchange name ~give ~take =
  let turn = Atomic.make 0 in
  let giver () =
    for round = 0 to rounds - 1 do
      await turn (2 * round);
      let cell = fresh round in
      give cell;
      Atomic.incr turn;
      churn garbage;
      check cell;
      await turn ((2 * round) + 2);
      assert (cell.link <> None)
    done
  in
  let other = Domain.spawn giver in
  for round = 0 to rounds - 1 do
    await turn ((2 * round) + 1);
    let cell = take () in
    churn garbage;
    check cell;
    cell.link <- Some (fresh (round + 100));
    churn garbage;
    check (Option.get cell.link);
    Atomic.incr turn
  done;
  Domain.join other;
  print_endline name

let () =
  let place = Sys.opaque_identity (ref (fresh 0)) in
  exchange "old field" ~give:(fun cell -> place := cell) ~take:(fun () -> !place);
  let take_and_replace () =
    let cell = !place in
    place := fresh 7;
    cell
  in
  exchange "over a young value" ~give:(fun cell -> place := cell) ~take:take_and_replace;
  let inner = Sys.opaque_identity (ref place) in
  let take_and_renew () =
    let cell = !(!inner) in
    inner := ref cell;
    cell
  in
  exchange "young field" ~give:(fun cell -> !inner := cell) ~take:take_and_renew;
  let atomic = Atomic.make (fresh 0) in
  exchange "atomic" ~give:(Atomic.set atomic) ~take:(fun () -> Atomic.exchange atomic (fresh 1));
  let array = Sys.opaque_identity (ref [| fresh 0 |]) in
  let take_from_array () =
    let cell = !array.(0) in
    array := [| cell |];
    cell
  in
  exchange "blit" ~give:(fun cell -> Array.blit [| cell |] 0 !array 0 1) ~take:take_from_array;
  exchange "fill" ~give:(fun cell -> Array.fill !array 0 1 cell) ~take:take_from_array;
  let weak = Weak.create 1 in
  let take_from_weak () =
    let cell = Option.get (Weak.get weak 0) in
    Weak.set weak 0 (Some (fresh 2));
    cell
  in
  exchange "weak" ~give:(fun cell -> Weak.set weak 0 (Some cell)) ~take:take_from_weak

(* A result outlives its domain, whose nursery the next one takes over. *)
let () =
  let spawn_one stamp =
    let given = fresh stamp in
    let body () =
      assert (Gc.allocated_bytes () < 8000.);
      churn (stamp mod 3 * garbage / 10);
      check given;
      fresh (stamp + 1)
    in
    let domain = Domain.spawn body in
    churn (stamp mod 2 * garbage / 10);
    if stamp mod 16 = 0 then Gc.major ();
    Domain.join domain
  in
  List.iter check (List.init 50 spawn_one);
  print_endline "results"

(* A recursion that never allocates, and never ends by itself, lets the others collect. *)
let () =
  let is_over = Atomic.make false in
  let rec wander n = if n = 0 || Atomic.get is_over then 1 else wander (n - 1) + wander (n - 1) in
  let other = Domain.spawn (fun () -> wander 60) in
  churn garbage;
  Gc.full_major ();
  Atomic.set is_over true;
  ignore (Domain.join other);
  print_endline "recursion"
