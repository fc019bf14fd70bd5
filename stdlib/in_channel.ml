type t = in_channel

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
external isatty : t -> bool = "caml_sys_isatty"

external read_bigarray : t -> (_, _, _) Bigarray.Array1.t -> int -> int -> int
  = "caml_ml_input_bigarray"

let stdin = stdin
let open_bin = open_in_bin
let open_text = open_in
let open_gen = open_in_gen
let with_open_bin path use = Stdlib__Closing.with_in (open_bin path) use
let with_open_text path use = Stdlib__Closing.with_in (open_text path) use
let with_open_gen flags mode path use = Stdlib__Closing.with_in (open_gen flags mode path) use
let close = close_in
let close_noerr = close_in_noerr
let seek = LargeFile.seek_in
let pos = LargeFile.pos_in
let length = LargeFile.in_channel_length
let set_binary_mode = set_binary_mode_in
let input = input
let[@inline] unless_ended read = match read () with x -> Some x | exception End_of_file -> None
let input_char channel = unless_ended (fun () -> input_char channel)
let input_byte channel = unless_ended (fun () -> input_byte channel)
let input_line channel = unless_ended (fun () -> input_line channel)
let really_input_string channel len = unless_ended (fun () -> really_input_string channel len)
let really_input channel data pos len = unless_ended (fun () -> really_input channel data pos len)

let input_bigarray channel array pos len =
  Stdlib__Range.check "input_bigarray" ~length:(Bigarray.Array1.dim array) pos len;
  read_bigarray channel array pos len

let really_input_bigarray channel array pos len =
  Stdlib__Range.check "really_input_bigarray" ~length:(Bigarray.Array1.dim array) pos len;
  let rec fill at =
    if at = pos + len then Some ()
    else match read_bigarray channel array at (pos + len - at) with 0 -> None | n -> fill (at + n)
  in
  fill pos

let rec fold_lines f state channel =
  match input_line channel with None -> state | Some line -> fold_lines f (f state line) channel

let input_lines channel = List.rev (fold_lines (fun lines line -> line :: lines) [] channel)

(* A file's size is only a guess, but when it is right nothing is copied. *)
let input_all channel =
  let rec fill data used =
    if used < Bytes.length data then
      match input channel data used (Bytes.length data - used) with
      | 0 -> Bytes.sub_string data 0 used
      | count -> fill data (used + count)
    else
      match input_char channel with
      | None -> Bytes.unsafe_to_string data
      | Some c ->
          let larger = Bytes.extend data 0 (max used 1024) in
          Bytes.set larger used c;
          fill larger (used + 1)
  in
  let expected = try in_channel_length channel - pos_in channel with Sys_error _ -> 0 in
  (* Seeking to the end of a directory reports a huge size. *)
  fill (Bytes.create (if expected < 0 || expected > 1 lsl 40 then 0 else expected)) 0

(* A program that uses this module reports an uncaught exception through Printexc. *)
let () = ignore Printexc.to_string
