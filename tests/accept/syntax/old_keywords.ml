(* flags: -keywords 5.2 *)
let twice effect = effect (); effect ()
