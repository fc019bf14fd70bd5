(* A result keeps a field alive across a collection, although nothing reads that field. *)

let watch table =
  let watched = ref (Sys.opaque_identity 0) in
  Weak.set table 0 (Some watched);
  (watched, ref "still there")

let report (_, note) = print_endline !note

let run () =
  let table = Weak.create 1 in
  let pair = watch table in
  Gc.full_major ();
  Printf.printf "%b\n" (Weak.check table 0);
  report pair

let () = run ()
