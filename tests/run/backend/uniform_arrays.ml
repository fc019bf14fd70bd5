(* Libraries keep boxed floats in an array of [Obj.t] by reading it at a type that is no float. *)

type not_float = Constant | Block of int

let view (array : Obj.t array) : not_float array = Obj.magic array
let get array i : 'a = Obj.magic (Array.unsafe_get (view array) i)
let set array i value = Array.unsafe_set (view array) i (Obj.magic value)

let[@inline never] copy_into array target =
  for i = 0 to Array.length array - 1 do
    target.(i) <- get array i
  done

let[@inline never] set_first array wanted (x : float) =
  let value : not_float = if wanted then Obj.magic (x +. 1.) else Constant in
  set array 0 value

let () =
  let array = Array.make 3 (Obj.repr (Block 0)) and floats = Array.make 3 0. in
  Array.iteri (fun i _ -> set array i (float i +. 0.5)) floats;
  copy_into array floats;
  Array.iter (Printf.printf "%g ") floats;
  set_first array (Sys.opaque_identity true) 3.;
  Printf.printf "%g\n" (get array 0)
