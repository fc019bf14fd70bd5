(* [name] is young, and is still needed after a call that may collect. *)
let[@inline never] labelled name work =
  let result = work () in
  (name, result)

let collections () = (Gc.quick_stat ()).minor_collections

let () =
  let before = collections () in
  let name, () = labelled (String.make 3 'a') Gc.minor in
  Printf.printf "%s survived %d minor collection\n" name (collections () - before)
