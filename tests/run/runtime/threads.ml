(* flags: -I +unix -I +threads unix.cmxa threads.cmxa *)
(* System threads: turns, preemption, blocking calls during collections, and events. *)

let () =
  let lock = Mutex.create () and log = ref [] in
  let work id =
    for i = 1 to 200 do
      Mutex.protect lock (fun () -> log := (id * i) :: !log);
      if i mod 50 = 0 then Gc.full_major () else if i mod 10 = 0 then Thread.yield ()
    done
  in
  List.iter Thread.join (List.init 5 (Thread.create work));
  Printf.printf "%d\n" (List.fold_left ( + ) 0 !log)

let () =
  let stop = Atomic.make false in
  let spinner = Thread.create (fun () -> while not (Atomic.get stop) do () done) () in
  let reading, writing = Unix.pipe () in
  let read () =
    let prefix = String.make 3 '>' in
    print_endline (prefix ^ input_line (Unix.in_channel_of_descr reading))
  in
  let reader = Thread.create read () in
  Thread.delay 0.01;
  Gc.full_major ();
  Atomic.set stop true;
  ignore (Unix.write_substring writing "piped\n" 0 6);
  List.iter Thread.join [ spinner; reader ]

let () =
  let numbers = Event.new_channel () and words = Event.new_channel () in
  let produce () =
    Event.sync (Event.send numbers 1);
    Event.sync (Event.send words "two")
  in
  let next () =
    Event.select
      [ Event.wrap (Event.receive numbers) string_of_int;
        Event.wrap_abort (Event.receive words) (fun () -> print_endline "no word") ]
  in
  Printf.printf "%b\n" (Event.poll (Event.receive numbers) = None);
  let producer = Thread.create produce () in
  print_endline (next ());
  print_endline (next ());
  Thread.join producer;
  Thread.set_uncaught_exception_handler (fun error -> print_endline (Printexc.to_string error));
  Thread.join (Thread.create failwith "in a thread");
  Thread.join (Thread.create raise Thread.Exit);
  print_endline (Domain.join
    (Domain.spawn (fun () -> Thread.join (Thread.create print_string "nested "); "too")))
