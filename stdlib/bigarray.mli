(** Numeric arrays of up to 16 dimensions, stored outside the heap as C or Fortran would. A bad
    index or size raises [Invalid_argument]. *)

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

(** What elements are in OCaml (['a]) and in memory (['b]). *)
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

val float16 : (float, float16_elt) kind
(** Half-precision floats. *)

val float32 : (float, float32_elt) kind
(** Single-precision floats. *)

val float64 : (float, float64_elt) kind
(** Double-precision floats. *)

val complex32 : (Complex.t, complex32_elt) kind
(** Pairs of single-precision floats. *)

val complex64 : (Complex.t, complex64_elt) kind
(** Pairs of double-precision floats. *)

val int8_signed : (int, int8_signed_elt) kind
(** Bytes from -128 to 127. *)

val int8_unsigned : (int, int8_unsigned_elt) kind
(** Bytes from 0 to 255. *)

val int16_signed : (int, int16_signed_elt) kind
(** Signed 16-bit integers. *)

val int16_unsigned : (int, int16_unsigned_elt) kind
(** Unsigned 16-bit integers. *)

val int : (int, int_elt) kind
(** OCaml's integers. *)

val int32 : (int32, int32_elt) kind
(** 32-bit integers. *)

val int64 : (int64, int64_elt) kind
(** 64-bit integers. *)

val nativeint : (nativeint, nativeint_elt) kind
(** Word-sized integers. *)

val char : (char, int8_unsigned_elt) kind
(** Bytes, read as characters. *)

val kind_size_in_bytes : ('a, 'b) kind -> int
(** The size of one element. *)

type c_layout = C_layout_typ
(** Marks the layout of C. *)

type fortran_layout = Fortran_layout_typ
(** Marks the layout of Fortran. *)

type 'a layout =
    C_layout: c_layout layout
  | Fortran_layout: fortran_layout layout

val c_layout : c_layout layout
(** Indices start at 0, and the last varies fastest. *)

val fortran_layout : fortran_layout layout
(** Indices start at 1, and the first varies fastest. *)

(** Arrays of any number of dimensions. *)
module Genarray : sig
  type (!'a, !'b, !'c) t

  external create : ('a, 'b) kind -> 'c layout -> int array -> ('a, 'b, 'c) t = "caml_ba_create"
  (** An array with these dimensions, not initialised. *)

  val init : ('a, 'b) kind -> 'c layout -> int array -> (int array -> 'a) -> ('a, 'b, 'c) t
  (** An array filled by a function of the indices, which must neither keep nor change them. *)

  external num_dims : ('a, 'b, 'c) t -> int = "caml_ba_num_dims"
  (** The number of dimensions. *)

  val dims : ('a, 'b, 'c) t -> int array
  (** All the dimensions. *)

  external nth_dim : ('a, 'b, 'c) t -> int -> int = "caml_ba_dim"
  (** One dimension, counting from 0. *)

  external kind : ('a, 'b, 'c) t -> ('a, 'b) kind = "caml_ba_kind"
  (** The kind of the elements. *)

  external layout : ('a, 'b, 'c) t -> 'c layout = "caml_ba_layout"
  (** The layout. *)

  external change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t = "caml_ba_change_layout"
  (** A view in the given layout; if that differs, the dimensions are reversed. *)

  val size_in_bytes : ('a, 'b, 'c) t -> int
  (** The size of the data. *)

  external get : ('a, 'b, 'c) t -> int array -> 'a = "caml_ba_get_generic"
  (** Reads an element. *)

  external set : ('a, 'b, 'c) t -> int array -> 'a -> unit = "caml_ba_set_generic"
  (** Writes an element. *)

  external sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t = "caml_ba_sub"
  (** [sub_left a pos len] is a view of that range of the first dimension. *)

  external sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
    = "caml_ba_sub"
  (** The same for the last dimension. *)

  external slice_left : ('a, 'b, c_layout) t -> int array -> ('a, 'b, c_layout) t = "caml_ba_slice"
  (** A view with the first indices fixed. *)

  external slice_right : ('a, 'b, fortran_layout) t -> int array -> ('a, 'b, fortran_layout) t
    = "caml_ba_slice"
  (** A view with the last indices fixed. *)

  external blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit = "caml_ba_blit"
  (** Copies the first array to the second, which has the same dimensions. *)

  external fill : ('a, 'b, 'c) t -> 'a -> unit = "caml_ba_fill"
  (** Sets every element. *)
end

(** Arrays of a single element. *)
module Array0 : sig
  type (!'a, !'b, !'c) t

  val create : ('a, 'b) kind -> 'c layout -> ('a, 'b, 'c) t
  (** An array that is not initialised. *)

  val init : ('a, 'b) kind -> 'c layout -> 'a -> ('a, 'b, 'c) t
  (** An array that holds this value. *)

  external kind : ('a, 'b, 'c) t -> ('a, 'b) kind = "caml_ba_kind"
  (** The kind of the element. *)

  external layout : ('a, 'b, 'c) t -> 'c layout = "caml_ba_layout"
  (** The layout. *)

  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  (** A view in the given layout. *)

  val size_in_bytes : ('a, 'b, 'c) t -> int
  (** The size of the data. *)

  val get : ('a, 'b, 'c) t -> 'a
  (** Reads the element. *)

  val set : ('a, 'b, 'c) t -> 'a -> unit
  (** Writes the element. *)

  external blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit = "caml_ba_blit"
  (** Copies the first array to the second. *)

  external fill : ('a, 'b, 'c) t -> 'a -> unit = "caml_ba_fill"
  (** Writes the element. *)

  val of_value : ('a, 'b) kind -> 'c layout -> 'a -> ('a, 'b, 'c) t
  (** Another name for {!init}. *)
end

(** Vectors. *)
module Array1 : sig
  type (!'a, !'b, !'c) t

  val create : ('a, 'b) kind -> 'c layout -> int -> ('a, 'b, 'c) t
  (** A vector that is not initialised. *)

  val init : ('a, 'b) kind -> 'c layout -> int -> (int -> 'a) -> ('a, 'b, 'c) t
  (** A vector filled by a function of the index. *)

  external dim : ('a, 'b, 'c) t -> int = "%caml_ba_dim_1"
  (** The length. *)

  external kind : ('a, 'b, 'c) t -> ('a, 'b) kind = "caml_ba_kind"
  (** The kind of the elements. *)

  external layout : ('a, 'b, 'c) t -> 'c layout = "caml_ba_layout"
  (** The layout. *)

  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  (** A view in the given layout. *)

  val size_in_bytes : ('a, 'b, 'c) t -> int
  (** The size of the data. *)

  external get : ('a, 'b, 'c) t -> int -> 'a = "%caml_ba_ref_1"
  (** Reads an element; also written [a.{i}]. *)

  external set : ('a, 'b, 'c) t -> int -> 'a -> unit = "%caml_ba_set_1"
  (** Writes an element; also written [a.{i} <- v]. *)

  external sub : ('a, 'b, 'c) t -> int -> int -> ('a, 'b, 'c) t = "caml_ba_sub"
  (** [sub a pos len] is a view of that range. *)

  val slice : ('a, 'b, 'c) t -> int -> ('a, 'b, 'c) Array0.t
  (** A view of one element. *)

  external blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit = "caml_ba_blit"
  (** Copies the first vector to the second, which has the same length. *)

  external fill : ('a, 'b, 'c) t -> 'a -> unit = "caml_ba_fill"
  (** Sets every element. *)

  val of_array : ('a, 'b) kind -> 'c layout -> 'a array -> ('a, 'b, 'c) t
  (** Copies an ordinary array. *)

  external unsafe_get : ('a, 'b, 'c) t -> int -> 'a = "%caml_ba_unsafe_ref_1"
  (** {!get} with no check of the index. *)

  external unsafe_set : ('a, 'b, 'c) t -> int -> 'a -> unit = "%caml_ba_unsafe_set_1"
  (** {!set} with no check of the index. *)
end

(** Matrices. *)
module Array2 : sig
  type (!'a, !'b, !'c) t

  val create : ('a, 'b) kind -> 'c layout -> int -> int -> ('a, 'b, 'c) t
  (** A matrix that is not initialised. *)

  val init : ('a, 'b) kind -> 'c layout -> int -> int -> (int -> int -> 'a) -> ('a, 'b, 'c) t
  (** A matrix filled by a function of the indices. *)

  external dim1 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_1"
  (** The number of rows. *)

  external dim2 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_2"
  (** The number of columns. *)

  external kind : ('a, 'b, 'c) t -> ('a, 'b) kind = "caml_ba_kind"
  (** The kind of the elements. *)

  external layout : ('a, 'b, 'c) t -> 'c layout = "caml_ba_layout"
  (** The layout. *)

  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  (** A view in the given layout; if that differs, it is transposed. *)

  val size_in_bytes : ('a, 'b, 'c) t -> int
  (** The size of the data. *)

  external get : ('a, 'b, 'c) t -> int -> int -> 'a = "%caml_ba_ref_2"
  (** Reads an element; also written [a.{i, j}]. *)

  external set : ('a, 'b, 'c) t -> int -> int -> 'a -> unit = "%caml_ba_set_2"
  (** Writes an element; also written [a.{i, j} <- v]. *)

  external sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t = "caml_ba_sub"
  (** A view of a range of rows. *)

  external sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
    = "caml_ba_sub"
  (** A view of a range of columns. *)

  val slice_left : ('a, 'b, c_layout) t -> int -> ('a, 'b, c_layout) Array1.t
  (** A view of one row. *)

  val slice_right : ('a, 'b, fortran_layout) t -> int -> ('a, 'b, fortran_layout) Array1.t
  (** A view of one column. *)

  external blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit = "caml_ba_blit"
  (** Copies the first matrix to the second, which has the same dimensions. *)

  external fill : ('a, 'b, 'c) t -> 'a -> unit = "caml_ba_fill"
  (** Sets every element. *)

  val of_array : ('a, 'b) kind -> 'c layout -> 'a array array -> ('a, 'b, 'c) t
  (** Copies an array of rows, all of one length. *)

  external unsafe_get : ('a, 'b, 'c) t -> int -> int -> 'a = "%caml_ba_unsafe_ref_2"
  (** {!get} with no check of the indices. *)

  external unsafe_set : ('a, 'b, 'c) t -> int -> int -> 'a -> unit = "%caml_ba_unsafe_set_2"
  (** {!set} with no check of the indices. *)
end

(** Arrays of three dimensions. *)
module Array3 : sig
  type (!'a, !'b, !'c) t

  val create : ('a, 'b) kind -> 'c layout -> int -> int -> int -> ('a, 'b, 'c) t
  (** An array that is not initialised. *)

  val init :
    ('a, 'b) kind -> 'c layout -> int -> int -> int -> (int -> int -> int -> 'a) -> ('a, 'b, 'c) t
  (** An array filled by a function of the indices. *)

  external dim1 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_1"
  (** The first dimension. *)

  external dim2 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_2"
  (** The second dimension. *)

  external dim3 : ('a, 'b, 'c) t -> int = "%caml_ba_dim_3"
  (** The third dimension. *)

  external kind : ('a, 'b, 'c) t -> ('a, 'b) kind = "caml_ba_kind"
  (** The kind of the elements. *)

  external layout : ('a, 'b, 'c) t -> 'c layout = "caml_ba_layout"
  (** The layout. *)

  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  (** A view in the given layout; if that differs, the dimensions are reversed. *)

  val size_in_bytes : ('a, 'b, 'c) t -> int
  (** The size of the data. *)

  external get : ('a, 'b, 'c) t -> int -> int -> int -> 'a = "%caml_ba_ref_3"
  (** Reads an element; also written [a.{i, j, k}]. *)

  external set : ('a, 'b, 'c) t -> int -> int -> int -> 'a -> unit = "%caml_ba_set_3"
  (** Writes an element; also written [a.{i, j, k} <- v]. *)

  external sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t = "caml_ba_sub"
  (** A view of a range of the first dimension. *)

  external sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
    = "caml_ba_sub"
  (** A view of a range of the last dimension. *)

  val slice_left_1 : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) Array1.t
  (** A view with the first two indices fixed. *)

  val slice_right_1 : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) Array1.t
  (** A view with the last two indices fixed. *)

  val slice_left_2 : ('a, 'b, c_layout) t -> int -> ('a, 'b, c_layout) Array2.t
  (** A view with the first index fixed. *)

  val slice_right_2 : ('a, 'b, fortran_layout) t -> int -> ('a, 'b, fortran_layout) Array2.t
  (** A view with the last index fixed. *)

  external blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit = "caml_ba_blit"
  (** Copies the first array to the second, which has the same dimensions. *)

  external fill : ('a, 'b, 'c) t -> 'a -> unit = "caml_ba_fill"
  (** Sets every element. *)

  val of_array : ('a, 'b) kind -> 'c layout -> 'a array array array -> ('a, 'b, 'c) t
  (** Copies nested arrays of even lengths. *)

  external unsafe_get : ('a, 'b, 'c) t -> int -> int -> int -> 'a = "%caml_ba_unsafe_ref_3"
  (** {!get} with no check of the indices. *)

  external unsafe_set : ('a, 'b, 'c) t -> int -> int -> int -> 'a -> unit = "%caml_ba_unsafe_set_3"
  (** {!set} with no check of the indices. *)
end

external genarray_of_array0 : ('a, 'b, 'c) Array0.t -> ('a, 'b, 'c) Genarray.t = "%identity"
(** The same array, as a generic one. *)

external genarray_of_array1 : ('a, 'b, 'c) Array1.t -> ('a, 'b, 'c) Genarray.t = "%identity"
(** The same vector, as a generic array. *)

external genarray_of_array2 : ('a, 'b, 'c) Array2.t -> ('a, 'b, 'c) Genarray.t = "%identity"
(** The same matrix, as a generic array. *)

external genarray_of_array3 : ('a, 'b, 'c) Array3.t -> ('a, 'b, 'c) Genarray.t = "%identity"
(** The same array, as a generic one. *)

val array0_of_genarray : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array0.t
(** The same array, which must have no dimension. *)

val array1_of_genarray : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array1.t
(** The same array, which must have one dimension. *)

val array2_of_genarray : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array2.t
(** The same array, which must have two dimensions. *)

val array3_of_genarray : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array3.t
(** The same array, which must have three dimensions. *)

val reshape : ('a, 'b, 'c) Genarray.t -> int array -> ('a, 'b, 'c) Genarray.t
(** A view with other dimensions and as many elements. *)

val reshape_0 : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array0.t
(** {!reshape} to no dimension. *)

val reshape_1 : ('a, 'b, 'c) Genarray.t -> int -> ('a, 'b, 'c) Array1.t
(** {!reshape} to a vector. *)

val reshape_2 : ('a, 'b, 'c) Genarray.t -> int -> int -> ('a, 'b, 'c) Array2.t
(** {!reshape} to a matrix. *)

val reshape_3 : ('a, 'b, 'c) Genarray.t -> int -> int -> int -> ('a, 'b, 'c) Array3.t
(** {!reshape} to three dimensions. *)
