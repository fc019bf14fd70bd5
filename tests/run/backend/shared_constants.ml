(* Equal constants are one value, unless they are mutable. *)

let same a b = Sys.opaque_identity a == Sys.opaque_identity b

let () =
  Printf.printf "%b %b %b " (same (1, 2) (1, 2)) (same [ 1.5 ] [ 1.5 ]) (same (Some "a") (Some "a"));
  Printf.printf "%b %b\n" (same [| 1; 2; 3; 4; 5 |] [| 1; 2; 3; 4; 5 |]) (same (ref 0) (ref 0))
