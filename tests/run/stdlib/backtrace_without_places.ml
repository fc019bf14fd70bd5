(* Without -g, a program's own raise leaves nothing to print. *)

let () =
  Printexc.record_backtrace true;
  try Sys.opaque_identity (fun () -> raise Exit) ()
  with Exit -> Printf.printf "[%s]\n" (Printexc.get_backtrace ())
