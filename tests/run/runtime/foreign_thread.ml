(* flags: -I +unix -I +threads unix.cmxa threads.cmxa *)
(* A thread that C made can call OCaml while the only other one waits in a system call. *)

external start_thread : unit -> unit = "start_thread"

let () =
  let input, output = Unix.pipe () in
  Callback.register "answer" (fun () -> ignore (Unix.write_substring output "!" 0 1));
  ignore (Thread.self ());
  start_thread ();
  match Unix.select [ input ] [] [] 20. with
  | [], _, _ -> print_endline "shut out"
  | _ -> print_endline "answered"
