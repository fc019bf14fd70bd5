(* To the compiler, a type whose values may be immediates or pointers but are never floats. *)
type cell = Unset | Pointer of cell [@@warning "-unused-constructor"]
type 'a t = cell array
type 'a slot = cell

external cast : 'a -> 'b = "%identity"
external make_filled : int -> cell -> cell array = "caml_array_make"
external length : cell array -> int = "%array_length"
external get : cell array -> int -> cell = "%array_safe_get"
external set_cell : cell array -> int -> cell -> unit = "%array_safe_set"
external unsafe_get : cell array -> int -> cell = "%array_unsafe_get"
external unsafe_set_cell : cell array -> int -> cell -> unit = "%array_unsafe_set"
external unsafe_fill : cell array -> int -> int -> cell -> unit = "caml_array_fill"
external unsafe_sub : cell array -> int -> int -> cell array = "caml_array_sub"
external unsafe_blit : cell array -> int -> cell array -> int -> int -> unit = "caml_array_blit"

(* A mutable block, so that it is never shared with a constant of the program. *)
let vacant : cell = cast (ref ())

let[@inline] make count = make_filled count vacant
let[@inline] make_unset count = make_filled count Unset
let[@inline] set slots i x = set_cell slots i (cast x)
let[@inline] unsafe_set slots i x = unsafe_set_cell slots i (cast x)
let[@inline] unsafe_vacate slots i = unsafe_set_cell slots i vacant
let[@inline] is_vacant slot = slot == vacant
let[@inline] element slot = cast slot

let check_range slots pos len =
  Stdlib__Range.check "index out of bounds" ~length:(length slots) pos len

let vacate_range slots pos len =
  check_range slots pos len;
  unsafe_fill slots pos len vacant

let blit src src_pos dst dst_pos len =
  check_range src src_pos len;
  check_range dst dst_pos len;
  unsafe_blit src src_pos dst dst_pos len

let copy slots = unsafe_sub slots 0 (length slots)

let resize slots ~keep count =
  let resized = make count in
  blit slots 0 resized 0 keep;
  resized
