(* The initially opened module. It can use no other unit but the types of formats. *)

(* Exceptions *)

external raise : exn -> 'a = "%raise"
external raise_notrace : exn -> 'a = "%raise_notrace"

let invalid_arg message = raise (Invalid_argument message)
let failwith message = raise (Failure message)

exception Exit
exception Match_failure = Match_failure
exception Assert_failure = Assert_failure
exception Invalid_argument = Invalid_argument
exception Failure = Failure
exception Not_found = Not_found
exception Out_of_memory = Out_of_memory
exception Stack_overflow = Stack_overflow
exception Sys_error = Sys_error
exception End_of_file = End_of_file
exception Division_by_zero = Division_by_zero
exception Sys_blocked_io = Sys_blocked_io
exception Undefined_recursive_module = Undefined_recursive_module

(* Operators *)

external ( = ) : 'a -> 'a -> bool = "%equal"
external ( <> ) : 'a -> 'a -> bool = "%notequal"
external ( < ) : 'a -> 'a -> bool = "%lessthan"
external ( > ) : 'a -> 'a -> bool = "%greaterthan"
external ( <= ) : 'a -> 'a -> bool = "%lessequal"
external ( >= ) : 'a -> 'a -> bool = "%greaterequal"
external compare : 'a -> 'a -> int = "%compare"
external ( == ) : 'a -> 'a -> bool = "%eq"
external ( != ) : 'a -> 'a -> bool = "%noteq"
external not : bool -> bool = "%boolnot"
external ( && ) : bool -> bool -> bool = "%sequand"
external ( || ) : bool -> bool -> bool = "%sequor"
external __LOC__ : string = "%loc_LOC"
external __FILE__ : string = "%loc_FILE"
external __LINE__ : int = "%loc_LINE"
external __MODULE__ : string = "%loc_MODULE"
external __POS__ : string * int * int * int = "%loc_POS"
external __FUNCTION__ : string = "%loc_FUNCTION"
external __LOC_OF__ : 'a -> string * 'a = "%loc_LOC"
external __LINE_OF__ : 'a -> int * 'a = "%loc_LINE"
external __POS_OF__ : 'a -> (string * int * int * int) * 'a = "%loc_POS"
external ( |> ) : 'a -> ('a -> 'b) -> 'b = "%revapply"
external ( @@ ) : ('a -> 'b) -> 'a -> 'b = "%apply"
external ( ~- ) : int -> int = "%negint"
external ( ~+ ) : int -> int = "%identity"
external succ : int -> int = "%succint"
external pred : int -> int = "%predint"
external ( + ) : int -> int -> int = "%addint"
external ( - ) : int -> int -> int = "%subint"
external ( * ) : int -> int -> int = "%mulint"
external ( / ) : int -> int -> int = "%divint"
external ( mod ) : int -> int -> int = "%modint"
external ( land ) : int -> int -> int = "%andint"
external ( lor ) : int -> int -> int = "%orint"
external ( lxor ) : int -> int -> int = "%xorint"
external ( lsl ) : int -> int -> int = "%lslint"
external ( lsr ) : int -> int -> int = "%lsrint"
external ( asr ) : int -> int -> int = "%asrint"

let min x y = if x <= y then x else y
let max x y = if x >= y then x else y
let abs n = if n < 0 then -n else n
let max_int = 0x3fff_ffff_ffff_ffff
let min_int = -0x4000_0000_0000_0000
let lnot n = n lxor -1

(* Floats *)

external ( ~-. ) : float -> float = "%negfloat"
external ( ~+. ) : float -> float = "%identity"
external ( +. ) : float -> float -> float = "%addfloat"
external ( -. ) : float -> float -> float = "%subfloat"
external ( *. ) : float -> float -> float = "%mulfloat"
external ( /. ) : float -> float -> float = "%divfloat"
external ( ** ) : float -> float -> float = "caml_power_float" "pow" [@@unboxed] [@@noalloc]
external sqrt : float -> float = "caml_sqrt_float" "sqrt" [@@unboxed] [@@noalloc]
external exp : float -> float = "caml_exp_float" "exp" [@@unboxed] [@@noalloc]
external log : float -> float = "caml_log_float" "log" [@@unboxed] [@@noalloc]
external log10 : float -> float = "caml_log10_float" "log10" [@@unboxed] [@@noalloc]
external expm1 : float -> float = "caml_expm1_float" "caml_expm1" [@@unboxed] [@@noalloc]
external log1p : float -> float = "caml_log1p_float" "caml_log1p" [@@unboxed] [@@noalloc]
external cos : float -> float = "caml_cos_float" "cos" [@@unboxed] [@@noalloc]
external sin : float -> float = "caml_sin_float" "sin" [@@unboxed] [@@noalloc]
external tan : float -> float = "caml_tan_float" "tan" [@@unboxed] [@@noalloc]
external acos : float -> float = "caml_acos_float" "acos" [@@unboxed] [@@noalloc]
external asin : float -> float = "caml_asin_float" "asin" [@@unboxed] [@@noalloc]
external atan : float -> float = "caml_atan_float" "atan" [@@unboxed] [@@noalloc]
external atan2 : float -> float -> float = "caml_atan2_float" "atan2" [@@unboxed] [@@noalloc]
external hypot : float -> float -> float = "caml_hypot_float" "caml_hypot" [@@unboxed] [@@noalloc]
external cosh : float -> float = "caml_cosh_float" "cosh" [@@unboxed] [@@noalloc]
external sinh : float -> float = "caml_sinh_float" "sinh" [@@unboxed] [@@noalloc]
external tanh : float -> float = "caml_tanh_float" "tanh" [@@unboxed] [@@noalloc]
external acosh : float -> float = "caml_acosh_float" "caml_acosh" [@@unboxed] [@@noalloc]
external asinh : float -> float = "caml_asinh_float" "caml_asinh" [@@unboxed] [@@noalloc]
external atanh : float -> float = "caml_atanh_float" "caml_atanh" [@@unboxed] [@@noalloc]
external ceil : float -> float = "caml_ceil_float" "ceil" [@@unboxed] [@@noalloc]
external floor : float -> float = "caml_floor_float" "floor" [@@unboxed] [@@noalloc]
external abs_float : float -> float = "%absfloat"
external copysign : float -> float -> float
  = "caml_copysign_float" "caml_copysign" [@@unboxed] [@@noalloc]
external mod_float : float -> float -> float = "caml_fmod_float" "fmod" [@@unboxed] [@@noalloc]
external frexp : float -> float * int = "caml_frexp_float"
external ldexp : (float [@unboxed]) -> (int [@untagged]) -> (float [@unboxed])
  = "caml_ldexp_float" "caml_ldexp_float_unboxed" [@@noalloc]
external modf : float -> float * float = "caml_modf_float"
external float : int -> float = "%floatofint"
external float_of_int : int -> float = "%floatofint"
external truncate : float -> int = "%intoffloat"
external int_of_float : float -> int = "%intoffloat"

type fpclass =
    FP_normal
  | FP_subnormal
  | FP_zero
  | FP_infinite
  | FP_nan

external classify_float : (float [@unboxed]) -> fpclass
  = "caml_classify_float" "caml_classify_float_unboxed" [@@noalloc]

external float_of_bits : int64 -> float
  = "caml_int64_float_of_bits" "caml_int64_float_of_bits_unboxed" [@@unboxed] [@@noalloc]

let infinity = 1e999
let neg_infinity = -1e999
let nan = float_of_bits 0x7ff8_0000_0000_0001L
let max_float = 1.7976931348623157e308
let min_float = 2.2250738585072014e-308
let epsilon_float = 2.220446049250313e-16

(* Small structures *)

external ignore : 'a -> unit = "%ignore"
external fst : 'a * 'b -> 'a = "%field0"
external snd : 'a * 'b -> 'b = "%field1"

type 'a ref = { mutable contents : 'a }
external ref : 'a -> 'a ref = "%makemutable"
external ( ! ) : 'a ref -> 'a = "%field0"
external ( := ) : 'a ref -> 'a -> unit = "%setfield0"
external incr : int ref -> unit = "%incr"
external decr : int ref -> unit = "%decr"
type ('a,'b) result = Ok of 'a | Error of 'b

let[@tail_mod_cons] rec ( @ ) front back =
  match front with
  | [] -> back
  | [ x ] -> x :: back
  | x :: y :: rest -> x :: y :: (rest @ back)

(* Text *)

external int_of_char : char -> int = "%identity"
external int_of_string : string -> int = "caml_int_of_string"
external float_of_string : string -> float = "caml_float_of_string"
external length : string -> int = "%string_length"
external get : string -> int -> char = "%string_unsafe_get"
external get_pair : string -> int -> int = "%caml_string_get16u"
external bytes_length : bytes -> int = "%bytes_length"
external create : int -> bytes = "caml_create_bytes"
external set : bytes -> int -> char -> unit = "%bytes_unsafe_set"
external set_pair : bytes -> int -> int -> unit = "%caml_bytes_set16u"
external freeze : bytes -> string = "%bytes_to_string"
external blit : string -> int -> bytes -> int -> int -> unit = "caml_blit_string" [@@noalloc]
external unsafe_chr : int -> char = "%identity"
external format_float : string -> float -> string = "caml_format_float"

let ( ^ ) left right =
  let joined = create (length left + length right) in
  blit left 0 joined 0 (length left);
  blit right 0 joined (length left) (length right);
  freeze joined

let char_of_int code = if code land -256 = 0 then unsafe_chr code else invalid_arg "char_of_int"
let string_of_bool = function true -> "true" | false -> "false"
let bool_of_string_opt = function "true" -> Some true | "false" -> Some false | _ -> None

let bool_of_string text =
  match bool_of_string_opt text with
  | Some truth -> truth
  | None -> invalid_arg "bool_of_string"

let digit_pairs =
  "00010203040506070809101112131415161718192021222324252627282930313233343536373839404142434445\
   46474849505152535455565758596061626364656667686970717273747576777879808182838485868788899091\
   9293949596979899"

(* Digits are taken from the negated magnitude, which exists even for [min_int]. *)
let rec count_digits negated count =
  if negated > -100 then if negated > -10 then count + 1 else count + 2
  else if negated > -10_000 then if negated > -1000 then count + 3 else count + 4
  else count_digits (negated / 10_000) (count + 4)

let rec fill_digits text stop negated =
  if negated <= -10 then begin
    let high = negated / 100 in
    set_pair text (stop - 2) (get_pair digit_pairs (2 * ((high * 100) - negated)));
    if high < 0 then fill_digits text (stop - 2) high
  end
  else set text (stop - 1) (unsafe_chr (int_of_char '0' - negated))

let string_of_int n =
  let negated = if n < 0 then n else -n in
  let size = count_digits negated (if n < 0 then 1 else 0) in
  let text = create size in
  set text 0 '-';
  fill_digits text size negated;
  freeze text

let rec reads_as_integer text i =
  i = length text
  || match get text i with '-' | '0' .. '9' -> reads_as_integer text (i + 1) | _ -> false

let valid_float_lexem text = if reads_as_integer text 0 then text ^ "." else text
let string_of_float x = valid_float_lexem (format_float "%.12g" x)
let int_of_string_opt text = match int_of_string text with n -> Some n | exception Failure _ -> None

let float_of_string_opt text =
  match float_of_string text with x -> Some x | exception Failure _ -> None

(* Channels *)

type in_channel
type out_channel

type open_flag =
    Open_rdonly
  | Open_wronly
  | Open_append
  | Open_creat
  | Open_trunc
  | Open_excl
  | Open_binary
  | Open_text
  | Open_nonblock

external open_file : string -> open_flag list -> int -> int = "caml_sys_open"
external in_channel_of_descriptor : int -> in_channel = "caml_ml_open_descriptor_in"
external out_channel_of_descriptor : int -> out_channel = "caml_ml_open_descriptor_out"

let stdin = in_channel_of_descriptor 0
let stdout = out_channel_of_descriptor 1
let stderr = out_channel_of_descriptor 2

let[@inline] check_range caller size pos len =
  if pos lor len < 0 || len > size - pos then invalid_arg caller

(* Output *)

external flush : out_channel -> unit = "caml_ml_flush"
external write_bytes : out_channel -> bytes -> int -> int -> unit = "caml_ml_output_bytes"
external write_string : out_channel -> string -> int -> int -> unit = "caml_ml_output"
external output_char : out_channel -> char -> unit = "caml_ml_output_char"
external output_byte : out_channel -> int -> unit = "caml_ml_output_char"
external output_binary_int : out_channel -> int -> unit = "caml_ml_output_int"
external marshal : out_channel -> 'a -> unit list -> unit = "caml_output_value"
external seek_out : out_channel -> int -> unit = "caml_ml_seek_out"
external pos_out : out_channel -> int = "caml_ml_pos_out"
external out_channel_length : out_channel -> int = "caml_ml_channel_size"
external release_out : out_channel -> unit = "caml_ml_close_channel"
external set_binary_mode_out : out_channel -> bool -> unit = "caml_ml_set_binary_mode"

let open_out_gen flags permissions path =
  out_channel_of_descriptor (open_file path flags permissions)

let open_out path = open_out_gen [ Open_wronly; Open_creat; Open_trunc; Open_text ] 0o666 path
let open_out_bin path = open_out_gen [ Open_wronly; Open_creat; Open_trunc; Open_binary ] 0o666 path

(* Never raises: the runtime remembers a write that this loses, and reports it at the exit. *)
external flush_all : unit -> unit = "caml_ml_flush_all"

let output_string channel text = write_string channel text 0 (length text)
let output_bytes channel data = write_bytes channel data 0 (bytes_length data)

let output channel data pos len =
  check_range "output" (bytes_length data) pos len;
  write_bytes channel data pos len

let output_substring channel text pos len =
  check_range "output_substring" (length text) pos len;
  write_string channel text pos len

let output_value channel value = marshal channel value []

let close_out channel =
  flush channel;
  release_out channel

let quietly action channel = try action channel with _ -> ()

let close_out_noerr channel =
  quietly flush channel;
  quietly release_out channel

(* Input *)

external input_char : in_channel -> char = "caml_ml_input_char"
external input_byte : in_channel -> int = "caml_ml_input_char"
external input_binary_int : in_channel -> int = "caml_ml_input_int"
external input_value : in_channel -> 'a = "caml_input_value"
external read_bytes : in_channel -> bytes -> int -> int -> int = "caml_ml_input"
external seek_in : in_channel -> int -> unit = "caml_ml_seek_in"
external pos_in : in_channel -> int = "caml_ml_pos_in"
external in_channel_length : in_channel -> int = "caml_ml_channel_size"
external close_in : in_channel -> unit = "caml_ml_close_channel"
external set_binary_mode_in : in_channel -> bool -> unit = "caml_ml_set_binary_mode"

(* The number of buffered bytes up to and including a newline; if there is none, minus the number
   of buffered bytes, which is zero only at the end of the input. *)
external scan_line : in_channel -> int = "caml_ml_input_scan_line"

let open_in_gen flags permissions path = in_channel_of_descriptor (open_file path flags permissions)
let open_in path = open_in_gen [ Open_rdonly; Open_text ] 0 path
let open_in_bin path = open_in_gen [ Open_rdonly; Open_binary ] 0 path
let close_in_noerr channel = quietly close_in channel

let input channel data pos len =
  check_range "input" (bytes_length data) pos len;
  read_bytes channel data pos len

let rec unsafe_really_input channel data pos len =
  if len > 0 then
    match read_bytes channel data pos len with
    | 0 -> raise End_of_file
    | count -> unsafe_really_input channel data (pos + count) (len - count)

let really_input channel data pos len =
  check_range "really_input" (bytes_length data) pos len;
  unsafe_really_input channel data pos len

let really_input_string channel len =
  let data = create len in
  unsafe_really_input channel data 0 len;
  freeze data

let take_line channel scanned =
  let line = really_input_string channel (scanned - 1) in
  ignore (input_char channel);
  line

(* Joins pieces that are listed last first, and have [after] bytes following them. *)
let rec join_backwards after = function
  | [] -> create after
  | piece :: earlier ->
      let whole = join_backwards (after + length piece) earlier in
      blit piece 0 whole (bytes_length whole - after - length piece) (length piece);
      whole

let rec input_long_line channel pieces scanned =
  if scanned < 0 then
    let piece = really_input_string channel (-scanned) in
    input_long_line channel (piece :: pieces) (scan_line channel)
  else
    let pieces = if scanned = 0 then pieces else take_line channel scanned :: pieces in
    freeze (join_backwards 0 pieces)

let input_line channel =
  let scanned = scan_line channel in
  if scanned > 0 then take_line channel scanned
  else if scanned = 0 then raise End_of_file
  else input_long_line channel [] scanned

module LargeFile = struct
  external widen : int -> int64 = "%int64_of_int"
  external seek_out : out_channel -> int64 -> unit = "caml_ml_seek_out_64"
  external seek_in : in_channel -> int64 -> unit = "caml_ml_seek_in_64"

  let pos_out channel = widen (pos_out channel)
  let out_channel_length channel = widen (out_channel_length channel)
  let pos_in channel = widen (pos_in channel)
  let in_channel_length channel = widen (in_channel_length channel)
end

(* The standard channels *)

let end_line channel =
  output_char channel '\n';
  flush channel

let output_line channel text =
  output_string channel text;
  end_line channel

let print_char c = output_char stdout c
let print_string text = output_string stdout text
let print_bytes data = output_bytes stdout data
let print_int n = print_string (string_of_int n)
let print_float x = print_string (string_of_float x)
let print_endline text = output_line stdout text
let print_newline () = end_line stdout
let prerr_char c = output_char stderr c
let prerr_string text = output_string stderr text
let prerr_bytes data = output_bytes stderr data
let prerr_int n = prerr_string (string_of_int n)
let prerr_float x = prerr_string (string_of_float x)
let prerr_endline text = output_line stderr text
let prerr_newline () = end_line stderr

let read_line () =
  flush stdout;
  input_line stdin

let read_int_opt () = read_line () |> int_of_string_opt
let read_int () = read_line () |> int_of_string
let read_float_opt () = read_line () |> float_of_string_opt
let read_float () = read_line () |> float_of_string

(* Formats *)

type ('a, 'b, 'c, 'd, 'e, 'f) format6 =
  ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.format6

type ('a, 'b, 'c, 'd) format4 = ('a, 'b, 'c, 'c, 'c, 'd) format6
type ('a, 'b, 'c) format = ('a, 'b, 'c, 'c) format4
external format_of_string : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> ('a, 'b, 'c, 'd, 'e, 'f) format6
  = "%identity"

let string_of_format (CamlinternalFormatBasics.Format (_, source)) = source

let ( ^^ ) first second =
  let open CamlinternalFormatBasics in
  let Format (front, front_source), Format (back, back_source) = (first, second) in
  Format (concat_fmt front back, front_source ^ "%," ^ back_source)

(* Ending the program *)

external terminate : int -> 'a = "caml_sys_exit"
external register_named_value : string -> 'a -> unit = "caml_register_named_value"
external atomic_get : 'a ref -> 'a = "%atomic_load"
external atomic_replace : 'a ref -> 'a -> 'a -> bool = "%atomic_cas"

(* A hook may raise or call [exit], which walks the list again: [pending] makes it run once. *)
type exit_hook = { pending : bool ref; run : unit -> unit }

let exit_hooks : exit_hook list ref = ref []
let do_domain_local_at_exit = ref (fun () -> ())

let rec at_exit run =
  let earlier = atomic_get exit_hooks in
  if not (atomic_replace exit_hooks earlier ({ pending = ref true; run } :: earlier)) then
    at_exit run

let rec run_hooks = function
  | [] -> ()
  | { pending; run } :: earlier ->
      if atomic_replace pending true false then run ();
      run_hooks earlier

let do_at_exit () =
  !do_domain_local_at_exit ();
  run_hooks (atomic_get exit_hooks);
  flush_all ()

let exit status =
  do_at_exit ();
  terminate status

(* The runtime calls this before it reports an uncaught exception. *)
let () = register_named_value "Pervasives.do_at_exit" do_at_exit

(* The other modules *)

module Arg = Stdlib__Arg
module Array = Stdlib__Array
module ArrayLabels = Stdlib__ArrayLabels
module Atomic = Stdlib__Atomic
module Bigarray = Stdlib__Bigarray
module Bool = Stdlib__Bool
module Buffer = Stdlib__Buffer
module Bytes = Stdlib__Bytes
module BytesLabels = Stdlib__BytesLabels
module Callback = Stdlib__Callback
module Char = Stdlib__Char
module Complex = Stdlib__Complex
module Condition = Stdlib__Condition
module Digest = Stdlib__Digest
module Domain = Stdlib__Domain
  [@@alert "-unstable"] [@@alert unstable "Domain is not final: a later release may change it."]
module Dynarray = Stdlib__Dynarray
module Pqueue = Stdlib__Pqueue
module Effect = Stdlib__Effect
  [@@alert "-unstable"] [@@alert unstable "Effect is not final: a later release may change it."]
module Either = Stdlib__Either
module Ephemeron = Stdlib__Ephemeron
module Filename = Stdlib__Filename
module Float = Stdlib__Float
module Format = Stdlib__Format
module Fun = Stdlib__Fun
module Gc = Stdlib__Gc
module Hashtbl = Stdlib__Hashtbl
module Iarray = Stdlib__Iarray
module In_channel = Stdlib__In_channel
module Int = Stdlib__Int
module Int32 = Stdlib__Int32
module Int64 = Stdlib__Int64
module Lazy = Stdlib__Lazy
module Lexing = Stdlib__Lexing
module List = Stdlib__List
module ListLabels = Stdlib__ListLabels
module Map = Stdlib__Map
module Marshal = Stdlib__Marshal
module MoreLabels = Stdlib__MoreLabels
module Mutex = Stdlib__Mutex
module Nativeint = Stdlib__Nativeint
module Obj = Stdlib__Obj
module Oo = Stdlib__Oo
module Option = Stdlib__Option
module Out_channel = Stdlib__Out_channel
module Pair = Stdlib__Pair
module Parsing = Stdlib__Parsing
module Printexc = Stdlib__Printexc
module Printf = Stdlib__Printf
module Queue = Stdlib__Queue
module Random = Stdlib__Random
module Result = Stdlib__Result
module Repr = Stdlib__Repr
module Scanf = Stdlib__Scanf
module Semaphore = Stdlib__Semaphore
module Seq = Stdlib__Seq
module Set = Stdlib__Set
module Stack = Stdlib__Stack
module StdLabels = Stdlib__StdLabels
module String = Stdlib__String
module StringLabels = Stdlib__StringLabels
module Sys = Stdlib__Sys
module Type = Stdlib__Type
module Uchar = Stdlib__Uchar
module Unit = Stdlib__Unit
module Weak = Stdlib__Weak
