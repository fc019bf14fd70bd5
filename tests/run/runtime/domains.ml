(* Domains that share young values, block, spin and end while others collect. *)

let in_parallel count work =
  List.map Domain.join (List.init count (fun i -> Domain.spawn (fun () -> work i)))

let () =
  let stack = Atomic.make [] in
  let rec push item =
    let old = Atomic.get stack in
    if not (Atomic.compare_and_set stack old (item :: old)) then push item
  in
  let work id =
    for i = 1 to 1500 do
      push (id, string_of_int i);
      if i mod 400 = 0 then if id = 0 then Gc.full_major () else Gc.minor ()
    done
  in
  ignore (in_parallel 3 work);
  Printf.printf "%d\n"
    (List.fold_left (fun sum (id, i) -> sum + id + int_of_string i) 0 (Atomic.get stack))

(* Races on plain fields may lose updates, but every value read is whole. *)
let () =
  let cells = Array.make 300 (0, "0") in
  let work id =
    for i = 1 to 1500 do
      let n, text = cells.(i * 7 mod 300) in
      assert (string_of_int n = text);
      cells.((i + id) mod 300) <- (i, string_of_int i);
      if i mod 100 = 0 then Array.blit cells 0 cells 1 299;
      if i mod 300 = 0 then Gc.minor ()
    done
  in
  ignore (in_parallel 3 work)

let () =
  let stop = Atomic.make false in
  let spinner = Domain.spawn (fun () -> while not (Atomic.get stop) do () done) in
  let lock = Mutex.create () and filled = Condition.create () and box = ref None in
  let waiter =
    Domain.spawn (fun () ->
        let mine = List.init 3 Fun.id in
        Mutex.protect lock (fun () -> while !box = None do Condition.wait filled lock done);
        mine @ Option.get !box)
  in
  Gc.full_major ();
  Atomic.set stop true;
  Domain.join spinner;
  Mutex.protect lock (fun () -> box := Some (List.init 2 succ); Condition.signal filled);
  List.iter (Printf.printf "%d ") (Domain.join waiter);
  print_newline ();
  try Mutex.unlock lock with Sys_error message -> print_endline message

let () =
  let key = Domain.DLS.new_key ~split_from_parent:succ (fun () -> 0) in
  let rec nest n =
    if n = 0 then Domain.DLS.get key else Domain.join (Domain.spawn (fun () -> nest (n - 1)))
  in
  Printf.printf "%d\n" (nest 5);
  for _ = 1 to 150 do Domain.join (Domain.spawn ignore) done;
  try Domain.join (Domain.spawn (fun () -> failwith "inside"))
  with Failure message -> print_endline message

(* A domain that has been joined has left its finalisers to the others. *)
let () =
  let finalised = Atomic.make 0 in
  for round = 1 to 20 do
    Domain.join (Domain.spawn (fun () -> Gc.finalise (fun _ -> Atomic.incr finalised) (ref round)));
    Gc.full_major ();
    assert (Atomic.get finalised = round)
  done
