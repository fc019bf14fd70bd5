(* Unlike OCaml's, [with_open_*] reports a write that fails only when the channel is closed. *)
let write finish =
  match Out_channel.with_open_text "/dev/full" (fun out -> output_string out "lost"; finish ()) with
  | () -> print_endline "silent"
  | exception Sys_error reason -> print_endline reason
  | exception Exit -> print_endline "the function's own exception wins"

let () =
  write ignore;
  write (fun () -> raise Exit)
