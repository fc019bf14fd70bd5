type shape = Function | Lazy | Class | Module of shape array | Value of Obj.t

external force : 'a lazy_t -> 'a = "%lazy_force"
external length : 'a array -> int = "%array_length"
external get : 'a array -> int -> 'a = "%array_safe_get"

(* A placeholder may have been copied out of its module before the module was defined, so once the
   field holds something else it passes the work on. *)
let current block index ~placeholder position : Obj.t =
  let value = Obj.field block index in
  if value == Obj.repr placeholder then raise (Undefined_recursive_module position);
  value

let function_placeholder block index position =
  let rec placeholder (argument : Obj.t) : Obj.t =
    let definition : Obj.t -> Obj.t = Obj.obj (current block index ~placeholder position) in
    definition argument
  in
  Obj.repr placeholder

let lazy_placeholder block index position =
  let rec placeholder = lazy (force (Obj.obj (current block index ~placeholder position))) in
  Obj.repr placeholder

(* A class is a block of functions, which is overwritten in place. *)
let class_placeholder position =
  let undefined _ = raise (Undefined_recursive_module position) in
  let block = Obj.new_block 0 2 in
  for index = 0 to 1 do
    Obj.set_field block index (Obj.repr undefined)
  done;
  block

let rec module_placeholder position shapes =
  let block = Obj.new_block 0 (length shapes) in
  for index = 0 to length shapes - 1 do
    let placeholder =
      match get shapes index with
      | Function -> function_placeholder block index position
      | Lazy -> lazy_placeholder block index position
      | Class -> class_placeholder position
      | Module shapes -> module_placeholder position shapes
      | Value value -> value
    in
    Obj.set_field block index placeholder
  done;
  block

let overwrite_class placeholder definition =
  for index = 0 to Obj.size definition - 1 do
    Obj.set_field placeholder index (Obj.field definition index)
  done

let rec update_module shapes block definition =
  for index = 0 to length shapes - 1 do
    let value = Obj.field definition index in
    match get shapes index with
    | Function | Lazy -> Obj.set_field block index value
    | Class -> overwrite_class (Obj.field block index) value
    | Module shapes -> update_module shapes (Obj.field block index) value
    | Value _ -> ()
  done

let fields = function
  | Module shapes -> shapes
  | Function | Lazy | Class | Value _ -> invalid_arg "CamlinternalMod: not the shape of a module"

let[@inline never] init_mod position shape = module_placeholder position (fields shape)
let[@inline never] update_mod shape block definition = update_module (fields shape) block definition
