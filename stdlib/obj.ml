type t
type raw_data = nativeint
external repr : 'a -> t = "%identity"
external obj : t -> 'a = "%identity"
external magic : 'a -> 'b = "%identity"
external is_int : t -> bool = "%obj_is_int"
external tag : t -> int = "caml_obj_tag" [@@noalloc]
external size : t -> int = "%obj_size"
external reachable_words : t -> int = "caml_obj_reachable_words"
external field : t -> int -> t = "%obj_field"
external set_field : t -> int -> t -> unit = "%obj_set_field"
external raw_field : t -> int -> raw_data = "caml_obj_raw_field"
external set_raw_field : t -> int -> raw_data -> unit = "caml_obj_set_raw_field"
external new_block : int -> int -> t = "caml_obj_block"
external dup : t -> t = "caml_obj_dup"
external add_offset : t -> int32 -> t = "caml_obj_add_offset"
external with_tag : int -> t -> t = "caml_obj_with_tag"
external get_float : floatarray -> int -> float = "%floatarray_safe_get"
external set_float : floatarray -> int -> float -> unit = "%floatarray_safe_set"

let[@inline] is_block value = not (is_int value)
let double_field block i = get_float (obj block) i
let set_double_field block i x = set_float (obj block) i x
let first_non_constant_constructor_tag = 0
let last_non_constant_constructor_tag = 243
let forcing_tag = 244
let cont_tag = 245
let lazy_tag = 246
let closure_tag = 247
let object_tag = 248
let infix_tag = 249
let forward_tag = 250
let no_scan_tag = 251
let abstract_tag = 251
let string_tag = 252
let double_tag = 253
let double_array_tag = 254
let custom_tag = 255
let int_tag = 1000
let out_of_heap_tag = 1001
let unaligned_tag = 1002

module Extension_constructor = struct
  type t = extension_constructor

  let is_constructor value = tag value = object_tag && tag (field value 0) = string_tag

  (* A constant constructor is its own value; any other is the first field. *)
  let of_val value : t =
    let value = repr value in
    if is_constructor value then obj value
    else if tag value = 0 && size value > 0 && is_constructor (field value 0) then
      obj (field value 0)
    else invalid_arg "Obj.extension_constructor"

  let name (constructor : t) : string = obj (field (repr constructor) 0)
  let id (constructor : t) : int = obj (field (repr constructor) 1)
end

module Ephemeron = struct
  type obj_t = t
  type t

  external create : int -> t = "caml_ephe_create"
  external get_key : t -> int -> obj_t option = "caml_ephe_get_key"
  external get_key_copy : t -> int -> obj_t option = "caml_ephe_get_key_copy"
  external set_key : t -> int -> obj_t -> unit = "caml_ephe_set_key"
  external unset_key : t -> int -> unit = "caml_ephe_unset_key"
  external check_key : t -> int -> bool = "caml_ephe_check_key"
  external blit_key : t -> int -> t -> int -> int -> unit = "caml_ephe_blit_key"
  external get_data : t -> obj_t option = "caml_ephe_get_data"
  external get_data_copy : t -> obj_t option = "caml_ephe_get_data_copy"
  external set_data : t -> obj_t -> unit = "caml_ephe_set_data"
  external unset_data : t -> unit = "caml_ephe_unset_data"
  external check_data : t -> bool = "caml_ephe_check_data"
  external blit_data : t -> t -> unit = "caml_ephe_blit_data"

  (* An unused field and the data come before the keys. *)
  let first_key = 2
  let max_ephe_length = Sys.max_array_length - first_key
  let length (ephemeron : t) = size (repr ephemeron) - first_key

  let create keys =
    if keys < 0 || keys > max_ephe_length then invalid_arg "Obj.Ephemeron.create" else create keys

  let checked caller ephemeron i =
    if i < 0 || i >= length ephemeron then invalid_arg ("Obj.Ephemeron." ^ caller) else i

  let get_key e i = get_key e (checked "get_key" e i)
  let get_key_copy e i = get_key_copy e (checked "get_key_copy" e i)
  let set_key e i key = set_key e (checked "set_key" e i) key
  let unset_key e i = unset_key e (checked "unset_key" e i)
  let check_key e i = check_key e (checked "check_key" e i)

  let blit_key source from target at count =
    if from lor at lor count < 0 || count > length source - from || count > length target - at then
      invalid_arg "Obj.Ephemeron.blit_key";
    if count > 0 then blit_key source from target at count
end
