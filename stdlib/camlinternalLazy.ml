type 'a t = 'a lazy_t

exception Undefined

(* Gives 0 if it found the block suspended. *)
external claim_atomically : Obj.t -> int = "caml_lazy_update_to_forcing" [@@noalloc]
external get_byte : Obj.t -> int -> int = "%bytes_unsafe_get"
external set_byte : Obj.t -> int -> int -> unit = "%bytes_unsafe_set"
external contents : Obj.t -> 'a = "%field0"
external set_contents : Obj.t -> 'a -> unit = "%setfield0"
external reraise : exn -> 'a = "%reraise"

let has_rivals = ref false

(* The tag is the first byte of the header. *)
let[@inline] tag_of block = get_byte block (-8)
let[@inline] set_tag block tag = set_byte block (-8) tag

let[@inline] claim block =
  if !has_rivals then claim_atomically block = 0
  else if Obj.is_block block && tag_of block = Obj.lazy_tag then begin
    set_tag block Obj.forcing_tag;
    true
  end
  else false

(* Takes the computation out of the block, so that what it captured can be freed as it runs. *)
let[@inline] start block : unit -> 'a =
  if not (claim block) then raise Undefined;
  let compute = contents block in
  set_contents block ();
  compute

let[@inline] finish block value =
  set_contents block value;
  set_tag block Obj.forward_tag;
  value

let fail block error =
  set_contents block (fun () -> raise error);
  set_tag block Obj.lazy_tag;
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
