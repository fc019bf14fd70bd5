(* What a program can tell of lifetimes. A result keeps a field alive across a collection,
   although nothing reads that field. *)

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

(* A block that was made before a collection is old after it, and outlives a minor one. *)
let[@inline never] outlives_minor wanted =
  let watched = ref 0 and is_alive = ref true in
  Gc.full_major ();
  if wanted then Gc.finalise_last (fun () -> is_alive := false) watched;
  Gc.minor ();
  !is_alive

let () =
  run ();
  Printf.printf "%b\n" (outlives_minor (Sys.opaque_identity true))
