(* 5" long *)
let x = 1
