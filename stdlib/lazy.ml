type 'a t = 'a CamlinternalLazy.t

exception Undefined = CamlinternalLazy.Undefined

external force : 'a t -> 'a = "%lazy_force"
external forward : 'a -> 'a t = "caml_lazy_make_forward"

let is_val (suspension : 'a t) = Obj.tag (Obj.repr suspension) <> Obj.lazy_tag

(* A value stands for itself, unless it would be taken for a suspension or flattened in an array. *)
let from_val (value : 'a) : 'a t =
  let tag = Obj.tag (Obj.repr value) in
  let ambiguous =
    tag = Obj.lazy_tag || tag = Obj.forcing_tag || tag = Obj.forward_tag || tag = Obj.double_tag
  in
  if ambiguous then forward value else Obj.magic (Sys.opaque_identity value)

let from_fun compute = lazy (compute ())
let force_val suspension = CamlinternalLazy.force_gen ~only_val:true suspension
let map f suspension = lazy (f (force suspension))

let map_val f suspension =
  if is_val suspension then from_val (f (force suspension)) else map f suspension
