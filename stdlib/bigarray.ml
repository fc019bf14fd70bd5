type float16_elt = Float16_elt
type float32_elt = Float32_elt
type float64_elt = Float64_elt
type int8_signed_elt = Int8_signed_elt
type int8_unsigned_elt = Int8_unsigned_elt
type int16_signed_elt = Int16_signed_elt
type int16_unsigned_elt = Int16_unsigned_elt
type int32_elt = Int32_elt
type int64_elt = Int64_elt
type int_elt = Int_elt
type nativeint_elt = Nativeint_elt
type complex32_elt = Complex32_elt
type complex64_elt = Complex64_elt

type ('a, 'b) kind =
  | Float32 : (float, float32_elt) kind
  | Float64 : (float, float64_elt) kind
  | Int8_signed : (int, int8_signed_elt) kind
  | Int8_unsigned : (int, int8_unsigned_elt) kind
  | Int16_signed : (int, int16_signed_elt) kind
  | Int16_unsigned : (int, int16_unsigned_elt) kind
  | Int32 : (int32, int32_elt) kind
  | Int64 : (int64, int64_elt) kind
  | Int : (int, int_elt) kind
  | Nativeint : (nativeint, nativeint_elt) kind
  | Complex32 : (Complex.t, complex32_elt) kind
  | Complex64 : (Complex.t, complex64_elt) kind
  | Char : (char, int8_unsigned_elt) kind
  | Float16 : (float, float16_elt) kind

type c_layout = C_layout_typ
type fortran_layout = Fortran_layout_typ

type 'a layout =
    C_layout: c_layout layout
  | Fortran_layout: fortran_layout layout

let float16 = Float16
let float32 = Float32
let float64 = Float64
let complex32 = Complex32
let complex64 = Complex64
let int8_signed = Int8_signed
let int8_unsigned = Int8_unsigned
let char = Char
let int16_signed = Int16_signed
let int16_unsigned = Int16_unsigned
let int = Int
let int32 = Int32
let int64 = Int64
let nativeint = Nativeint
let c_layout = C_layout
let fortran_layout = Fortran_layout

let kind_size_in_bytes (type a b) (kind : (a, b) kind) =
  match kind with
  | Char | Int8_signed | Int8_unsigned -> 1
  | Float16 | Int16_signed | Int16_unsigned -> 2
  | Float32 | Int32 -> 4
  | Float64 | Complex32 | Int64 | Int | Nativeint -> 8
  | Complex64 -> 16

let first_index (type l) (layout : l layout) = match layout with C_layout -> 0 | Fortran_layout -> 1

module Genarray = struct
  type (!'a, !'b, !'c) t
  external create : ('a, 'b) kind -> 'c layout -> int array -> ('a, 'b, 'c) t = "caml_ba_create"
  external num_dims : ('a, 'b, 'c) t -> int = "caml_ba_num_dims"
  external nth_dim : ('a, 'b, 'c) t -> int -> int = "caml_ba_dim"
  external kind : ('a, 'b, 'c) t -> ('a, 'b) kind = "caml_ba_kind"
  external layout : ('a, 'b, 'c) t -> 'c layout = "caml_ba_layout"
  external change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t = "caml_ba_change_layout"
  external get : ('a, 'b, 'c) t -> int array -> 'a = "caml_ba_get_generic"
  external set : ('a, 'b, 'c) t -> int array -> 'a -> unit = "caml_ba_set_generic"
  external sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t = "caml_ba_sub"
  external sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
    = "caml_ba_sub"
  external slice_left : ('a, 'b, c_layout) t -> int array -> ('a, 'b, c_layout) t = "caml_ba_slice"
  external slice_right : ('a, 'b, fortran_layout) t -> int array -> ('a, 'b, fortran_layout) t
    = "caml_ba_slice"
  external blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit = "caml_ba_blit"
  external fill : ('a, 'b, 'c) t -> 'a -> unit = "caml_ba_fill"

  external slice : ('a, 'b, 'c) t -> int array -> ('a, 'b, 'c) t = "caml_ba_slice"

  let dims array = Array.init (num_dims array) (nth_dim array)
  let size_in_bytes array = Array.fold_left ( * ) (kind_size_in_bytes (kind array)) (dims array)

  (* Visits the elements in the order they have in memory. *)
  let init kind layout sizes element =
    let array = create kind layout sizes in
    let rank = Array.length sizes and first = first_index layout in
    let indices = Array.make rank first in
    let rec visit depth =
      if depth = rank then set array indices (element indices)
      else
        let axis = if first = 0 then depth else rank - 1 - depth in
        for i = first to nth_dim array axis - 1 + first do
          indices.(axis) <- i;
          visit (depth + 1)
        done
    in
    visit 0;
    array
end

(* What arrays of each fixed rank have in common. *)
module Any_rank = struct
  type ('a, 'b, 'c) t = ('a, 'b, 'c) Genarray.t

  external kind : ('a, 'b, 'c) t -> ('a, 'b) kind = "caml_ba_kind"
  external layout : ('a, 'b, 'c) t -> 'c layout = "caml_ba_layout"
  external blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit = "caml_ba_blit"
  external fill : ('a, 'b, 'c) t -> 'a -> unit = "caml_ba_fill"

  let change_layout = Genarray.change_layout
  let size_in_bytes = Genarray.size_in_bytes
end

(* The length that all the arrays have. *)
let common_length problem arrays =
  let length = if Array.length arrays = 0 then 0 else Array.length arrays.(0) in
  if Array.exists (fun array -> Array.length array <> length) arrays then invalid_arg problem;
  length

module Array0 = struct
  include Any_rank

  let create kind layout = Genarray.create kind layout [||]
  let get array = Genarray.get array [||]
  let set array value = Genarray.set array [||] value
  let init kind layout value = Genarray.init kind layout [||] (fun _ -> value)
  let of_value = init
end

module Array1 = struct
  include Any_rank

  external dim : ('a, 'b, 'c) t -> int = "%caml_ba_dim_1"
  external get : ('a, 'b, 'c) t -> int -> 'a = "%caml_ba_ref_1"
  external set : ('a, 'b, 'c) t -> int -> 'a -> unit = "%caml_ba_set_1"
  external sub : ('a, 'b, 'c) t -> int -> int -> ('a, 'b, 'c) t = "caml_ba_sub"
  external unsafe_get : ('a, 'b, 'c) t -> int -> 'a = "%caml_ba_unsafe_ref_1"
  external unsafe_set : ('a, 'b, 'c) t -> int -> 'a -> unit = "%caml_ba_unsafe_set_1"

  let create kind layout size = Genarray.create kind layout [| size |]
  let slice vector i = Genarray.slice vector [| i |]

  let init kind layout size element =
    let vector = create kind layout size and first = first_index layout in
    for i = first to size - 1 + first do
      unsafe_set vector i (element i)
    done;
    vector

  let of_array kind layout values =
    let first = first_index layout in
    init kind layout (Array.length values) (fun i -> values.(i - first))
end

module Array2 = struct
  include Any_rank

  external dim1 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_1"
  external dim2 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_2"
  external get : ('a, 'b, 'c) t -> int -> int -> 'a = "%caml_ba_ref_2"
  external set : ('a, 'b, 'c) t -> int -> int -> 'a -> unit = "%caml_ba_set_2"
  external sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t = "caml_ba_sub"
  external sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
    = "caml_ba_sub"
  external unsafe_get : ('a, 'b, 'c) t -> int -> int -> 'a = "%caml_ba_unsafe_ref_2"
  external unsafe_set : ('a, 'b, 'c) t -> int -> int -> 'a -> unit = "%caml_ba_unsafe_set_2"

  let create kind layout rows columns = Genarray.create kind layout [| rows; columns |]
  let slice_left matrix row = Genarray.slice matrix [| row |]
  let slice_right = slice_left

  let init kind layout rows columns element =
    let matrix = create kind layout rows columns in
    if first_index layout = 0 then
      for row = 0 to rows - 1 do
        for column = 0 to columns - 1 do
          unsafe_set matrix row column (element row column)
        done
      done
    else
      for column = 1 to columns do
        for row = 1 to rows do
          unsafe_set matrix row column (element row column)
        done
      done;
    matrix

  let of_array kind layout rows =
    let columns = common_length "Bigarray.Array2.of_array: non-rectangular data" rows in
    let first = first_index layout in
    init kind layout (Array.length rows) columns (fun i j -> rows.(i - first).(j - first))
end

module Array3 = struct
  include Any_rank

  external dim1 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_1"
  external dim2 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_2"
  external dim3 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_3"
  external get : ('a, 'b, 'c) t -> int -> int -> int -> 'a = "%caml_ba_ref_3"
  external set : ('a, 'b, 'c) t -> int -> int -> int -> 'a -> unit = "%caml_ba_set_3"
  external sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t = "caml_ba_sub"
  external sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
    = "caml_ba_sub"
  external unsafe_get : ('a, 'b, 'c) t -> int -> int -> int -> 'a = "%caml_ba_unsafe_ref_3"
  external unsafe_set : ('a, 'b, 'c) t -> int -> int -> int -> 'a -> unit = "%caml_ba_unsafe_set_3"

  let create kind layout size1 size2 size3 = Genarray.create kind layout [| size1; size2; size3 |]
  let slice_left_1 array i j = Genarray.slice array [| i; j |]
  let slice_right_1 = slice_left_1
  let slice_left_2 = Array2.slice_left
  let slice_right_2 = slice_left_2

  let init kind layout size1 size2 size3 element =
    let array = create kind layout size1 size2 size3 and first = first_index layout in
    let outer_size, inner_size = if first = 0 then (size1, size3) else (size3, size1) in
    for outer = first to outer_size - 1 + first do
      for j = first to size2 - 1 + first do
        for inner = first to inner_size - 1 + first do
          let i, k = if first = 0 then (outer, inner) else (inner, outer) in
          unsafe_set array i j k (element i j k)
        done
      done
    done;
    array

  let of_array kind layout planes =
    let problem = "Bigarray.Array3.of_array: non-cubic data" and first = first_index layout in
    let size2 = common_length problem planes in
    let size3 = common_length problem (Array.concat (Array.to_list planes)) in
    init kind layout (Array.length planes) size2 size3 (fun i j k ->
        planes.(i - first).(j - first).(k - first))
end

external genarray_of_array0 : ('a, 'b, 'c) Array0.t -> ('a, 'b, 'c) Genarray.t = "%identity"
external genarray_of_array1 : ('a, 'b, 'c) Array1.t -> ('a, 'b, 'c) Genarray.t = "%identity"
external genarray_of_array2 : ('a, 'b, 'c) Array2.t -> ('a, 'b, 'c) Genarray.t = "%identity"
external genarray_of_array3 : ('a, 'b, 'c) Array3.t -> ('a, 'b, 'c) Genarray.t = "%identity"

let with_rank rank caller array =
  if Genarray.num_dims array = rank then array else invalid_arg caller

let array0_of_genarray array = with_rank 0 "Bigarray.array0_of_genarray" array
let array1_of_genarray array = with_rank 1 "Bigarray.array1_of_genarray" array
let array2_of_genarray array = with_rank 2 "Bigarray.array2_of_genarray" array
let array3_of_genarray array = with_rank 3 "Bigarray.array3_of_genarray" array

external reshape : ('a, 'b, 'c) Genarray.t -> int array -> ('a, 'b, 'c) Genarray.t
  = "caml_ba_reshape"

let reshape_0 array = reshape array [||]
let reshape_1 array size = reshape array [| size |]
let reshape_2 array rows columns = reshape array [| rows; columns |]
let reshape_3 array size1 size2 size3 = reshape array [| size1; size2; size3 |]
