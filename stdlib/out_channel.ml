type t = out_channel

type open_flag = Stdlib.open_flag =
  | Open_rdonly
  | Open_wronly
  | Open_append
  | Open_creat
  | Open_trunc
  | Open_excl
  | Open_binary
  | Open_text
  | Open_nonblock

external is_binary_mode : t -> bool = "caml_ml_is_binary_mode"
external set_buffered : t -> bool -> unit = "caml_ml_set_buffered"
external is_buffered : t -> bool = "caml_ml_is_buffered"
external isatty : t -> bool = "caml_sys_isatty"

external write_bigarray : t -> (_, _, _) Bigarray.Array1.t -> int -> int -> unit
  = "caml_ml_output_bigarray"

let stdout = stdout
let stderr = stderr
let open_bin = open_out_bin
let open_text = open_out
let open_gen = open_out_gen
let with_open_bin path use = Stdlib__Closing.with_out (open_bin path) use
let with_open_text path use = Stdlib__Closing.with_out (open_text path) use
let with_open_gen flags mode path use = Stdlib__Closing.with_out (open_gen flags mode path) use
let close = close_out
let close_noerr = close_out_noerr
let seek = LargeFile.seek_out
let pos = LargeFile.pos_out
let length = LargeFile.out_channel_length
let set_binary_mode = set_binary_mode_out
let flush = flush
let flush_all = flush_all
let output = output
let output_substring = output_substring
let output_char = output_char
let output_byte = output_byte
let output_string = output_string
let output_bytes = output_bytes

let output_bigarray channel array pos len =
  Stdlib__Range.check "output_bigarray" ~length:(Bigarray.Array1.dim array) pos len;
  write_bigarray channel array pos len

(* A program that uses this module reports an uncaught exception through Printexc. *)
let () = ignore Printexc.to_string
