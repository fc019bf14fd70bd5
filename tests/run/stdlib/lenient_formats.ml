(* flags: -no-strict-formats *)
(* Flags that mean nothing, or that contradict each other, are passed over. *)

let () =
  Printf.printf "[%-05d] [%+ d] [%08.3d] [%++#x] [%-d] [%.f]\n" 1 2 3 255 4 1.5;
  Printf.printf "[%.5s] [%.-5s] [%05s] [%.*s] [%3c] [%+b]\n" "ab" "ab" "ab" 3 "a" 'c' true
