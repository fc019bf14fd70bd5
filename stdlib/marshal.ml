type extern_flags =
    No_sharing
  | Closures
  | Compat_32

external to_bytes : 'a -> extern_flags list -> bytes = "caml_output_value_to_bytes"
external to_string : 'a -> extern_flags list -> string = "caml_output_value_to_string"
external to_channel : out_channel -> 'a -> extern_flags list -> unit = "caml_output_value"

external write : bytes -> int -> int -> 'a -> extern_flags list -> int
  = "caml_output_value_to_buffer"

external from_channel : in_channel -> 'a = "caml_input_value"
external read : bytes -> int -> 'a = "caml_input_value_from_bytes"
external read_data_size : bytes -> int -> int = "caml_marshal_data_size"

let header_size = 16
let check caller data pos len = Stdlib__Range.check caller ~length:(Bytes.length data) pos len

let to_buffer data pos len value flags =
  check "Marshal.to_buffer: substring out of bounds" data pos len;
  write data pos len value flags

let data_size data pos =
  check "Marshal.data_size" data pos header_size;
  read_data_size data pos

let total_size data pos = header_size + data_size data pos

let from_bytes data pos =
  check "Marshal.from_bytes" data pos header_size;
  check "Marshal.from_bytes" data pos (total_size data pos);
  read data pos

let from_string text pos = from_bytes (Bytes.unsafe_of_string text) pos
