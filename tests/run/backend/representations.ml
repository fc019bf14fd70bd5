(* Values whose type or history says less about them than it seems to. *)

let opaque = Sys.opaque_identity

(* A forced value is a block, and yet equals an immediate. *)
let () =
  let one = opaque 1 in
  let forced = lazy (one + 1) in
  ignore (Lazy.force forced);
  Printf.printf "%b %b\n" (Lazy.from_val 2 = forced) (forced = Lazy.from_val 2)

(* Each application makes a listener of its own. *)
let () =
  let listener step x = x + step in
  let first = listener 1 and second = listener 1 in
  print_int (List.length (List.filter (fun it -> it != first) (opaque [ first; second ])));
  print_newline ()

(* The field is an integer only where the witness says so. *)
type _ kind = Number : int kind | Numbers : int list kind
type any = Any : { kind : 'a kind; value : 'a } -> any

let[@inline never] describe (Any it) default =
  print_int (match it.kind with Number -> it.value + 1 | Numbers -> default);
  if Sys.opaque_identity default > 0 then
    print_endline (if Obj.is_int (Obj.repr it.value) then " immediate" else " block")

let () = describe (Any { kind = Numbers; value = [ 1 ] }) 1
