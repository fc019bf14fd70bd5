type 'a t = 'a lazy_t

exception Undefined

(* These change the tag atomically. [claim] gives 0 if it found the block suspended. *)
external claim : Obj.t -> int = "caml_lazy_update_to_forcing" [@@noalloc]
external suspend : Obj.t -> unit = "caml_lazy_reset_to_lazy" [@@noalloc]
external publish : Obj.t -> unit = "caml_lazy_update_to_forward" [@@noalloc]
external contents : Obj.t -> 'a = "%field0"
external set_contents : Obj.t -> 'a -> unit = "%setfield0"
external reraise : exn -> 'a = "%reraise"

(* Takes the computation out of the block, so that what it captured can be freed as it runs. *)
let start block : unit -> 'a =
  if claim block <> 0 then raise Undefined;
  let compute = contents block in
  set_contents block ();
  compute

let finish block value =
  set_contents block value;
  publish block;
  value

let fail block error =
  set_contents block (fun () -> raise error);
  suspend block;
  reraise error

let[@inline never] force_lazy_block (suspension : 'a t) : 'a =
  let block = Obj.repr suspension in
  let compute = start block in
  match compute () with value -> finish block value | exception error -> fail block error

let force_gen ~only_val (suspension : 'a t) : 'a =
  let block = Sys.opaque_identity (Obj.repr suspension) in
  let tag = Obj.tag block in
  if tag = Obj.forward_tag then contents block
  else if tag <> Obj.lazy_tag && tag <> Obj.forcing_tag then Obj.obj block
  else if only_val then finish block (start block ())
  else force_lazy_block suspension

let indirect suspension = lazy (force_gen ~only_val:false suspension)
