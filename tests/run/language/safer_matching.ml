(* flags: -safer-matching *)
type _ kind = Number : int kind | Text : string kind | Flag : bool kind

let[@inline never] name : int kind -> string = function Number -> "number"

let () =
  try print_endline (name (Obj.magic Text)) with Match_failure _ -> print_endline "no match"
