(** The module that every program starts with open: operators, basic conversions and channels. *)

(** {1 Exceptions} *)

external raise : exn -> 'a = "%raise"
(** Raises the exception. *)

external raise_notrace : exn -> 'a = "%raise_notrace"
(** Raises the exception and records no backtrace. *)

val invalid_arg : string -> 'a
(** Raises [Invalid_argument] with this message. *)

val failwith : string -> 'a
(** Raises [Failure] with this message. *)

exception Exit
(** Free for programs to use; the library never raises it. *)

exception Match_failure of (string * int * int) [@ocaml.warn_on_literal_pattern]
(** No case matched; carries the file, line and column. *)

exception Assert_failure of (string * int * int) [@ocaml.warn_on_literal_pattern]
(** An assertion was false; carries the file, line and column. *)

exception Invalid_argument of string [@ocaml.warn_on_literal_pattern]
(** A function was given an argument that it makes no sense of. *)

exception Failure of string [@ocaml.warn_on_literal_pattern]
(** A function has no result for its arguments. *)

exception Not_found
(** A search came up empty. *)

exception Out_of_memory
(** The heap cannot grow. *)

exception Stack_overflow
(** The stack has reached its limit. *)

exception Sys_error of string [@ocaml.warn_on_literal_pattern]
(** The operating system refused a request. *)

exception End_of_file
(** The input ran out. *)

exception Division_by_zero
(** An integer division or remainder had a zero divisor. *)

exception Sys_blocked_io
(** A non-blocking channel is not ready. *)

exception Undefined_recursive_module of (string * int * int) [@ocaml.warn_on_literal_pattern]
(** A recursive module was used before it was complete. *)

(** {1 Comparison} *)

external ( = ) : 'a -> 'a -> bool = "%equal"
(** Structural equality. Raises [Invalid_argument] on functions, and may loop on cycles. *)

external ( <> ) : 'a -> 'a -> bool = "%notequal"
(** The negation of [( = )]. *)

external ( < ) : 'a -> 'a -> bool = "%lessthan"
(** Structurally less; false when either side is [nan]. *)

external ( > ) : 'a -> 'a -> bool = "%greaterthan"
(** Structurally greater; false when either side is [nan]. *)

external ( <= ) : 'a -> 'a -> bool = "%lessequal"
(** Structurally less or equal; false when either side is [nan]. *)

external ( >= ) : 'a -> 'a -> bool = "%greaterequal"
(** Structurally greater or equal; false when either side is [nan]. *)

external compare : 'a -> 'a -> int = "%compare"
(** A total order, as -1, 0 or 1. Here [nan] equals itself and is below all other floats. *)

val min : 'a -> 'a -> 'a
(** The smaller argument, or the first if they are equal. *)

val max : 'a -> 'a -> 'a
(** The larger argument, or the first if they are equal. *)

external ( == ) : 'a -> 'a -> bool = "%eq"
(** Physical equality: the same immediate, or the same block in memory. *)

external ( != ) : 'a -> 'a -> bool = "%noteq"
(** The negation of [( == )]. *)

(** {1 Booleans} *)

external not : bool -> bool = "%boolnot"
(** Negation. *)

external ( && ) : bool -> bool -> bool = "%sequand"
(** Conjunction; the right side runs only if the left is true. *)

external ( || ) : bool -> bool -> bool = "%sequor"
(** Disjunction; the right side runs only if the left is false. *)

(** {1 Source positions} *)

external __LOC__ : string = "%loc_LOC"
(** This place in the source, worded as in a compiler message. *)

external __FILE__ : string = "%loc_FILE"
(** The name of the file being compiled. *)

external __LINE__ : int = "%loc_LINE"
(** The number of this line. *)

external __MODULE__ : string = "%loc_MODULE"
(** The name of the unit being compiled. *)

external __POS__ : string * int * int * int = "%loc_POS"
(** The file, line, first column and last column of this place. *)

external __FUNCTION__ : string = "%loc_FUNCTION"
(** The path of the enclosing function. *)

external __LOC_OF__ : 'a -> string * 'a = "%loc_LOC"
(** Pairs an expression with its [__LOC__]. *)

external __LINE_OF__ : 'a -> int * 'a = "%loc_LINE"
(** Pairs an expression with its [__LINE__]. *)

external __POS_OF__ : 'a -> (string * int * int * int) * 'a = "%loc_POS"
(** Pairs an expression with its [__POS__]. *)

(** {1 Application} *)

external ( |> ) : 'a -> ('a -> 'b) -> 'b = "%revapply"
(** [x |> f] is [f x]. *)

external ( @@ ) : ('a -> 'b) -> 'a -> 'b = "%apply"
(** [f @@ x] is [f x]. *)

(** {1 Integers, which have 63 bits and wrap around} *)

external ( ~- ) : int -> int = "%negint"
(** Negation, also written [- n]. *)

external ( ~+ ) : int -> int = "%identity"
(** The identity, also written [+ n]. *)

external succ : int -> int = "%succint"
(** Adds one. *)

external pred : int -> int = "%predint"
(** Subtracts one. *)

external ( + ) : int -> int -> int = "%addint"
(** Sum. *)

external ( - ) : int -> int -> int = "%subint"
(** Difference. *)

external ( * ) : int -> int -> int = "%mulint"
(** Product. *)

external ( / ) : int -> int -> int = "%divint"
(** Quotient, rounded towards zero. Raises [Division_by_zero]. *)

external ( mod ) : int -> int -> int = "%modint"
(** Remainder, with the sign of the dividend. Raises [Division_by_zero]. *)

val abs : int -> int
(** Magnitude; [abs min_int] stays negative. *)

val max_int : int
(** The largest integer. *)

val min_int : int
(** The smallest integer. *)

external ( land ) : int -> int -> int = "%andint"
(** Bitwise and. *)

external ( lor ) : int -> int -> int = "%orint"
(** Bitwise or. *)

external ( lxor ) : int -> int -> int = "%xorint"
(** Bitwise exclusive or. *)

val lnot : int -> int
(** Flips every bit. *)

external ( lsl ) : int -> int -> int = "%lslint"
(** Shifts left, by 0 to 63 bits. *)

external ( lsr ) : int -> int -> int = "%lsrint"
(** Shifts right, filling with zeros. *)

external ( asr ) : int -> int -> int = "%asrint"
(** Shifts right, keeping the sign. *)

(** {1 Floats, which are IEEE 754 doubles; angles are in radians} *)

external ( ~-. ) : float -> float = "%negfloat"
(** Negation, also written [-. x]. *)

external ( ~+. ) : float -> float = "%identity"
(** The identity, also written [+. x]. *)

external ( +. ) : float -> float -> float = "%addfloat"
(** Sum. *)

external ( -. ) : float -> float -> float = "%subfloat"
(** Difference. *)

external ( *. ) : float -> float -> float = "%mulfloat"
(** Product. *)

external ( /. ) : float -> float -> float = "%divfloat"
(** Quotient. *)

external ( ** ) : float -> float -> float = "caml_power_float" "pow" [@@unboxed] [@@noalloc]
(** Power. *)

external sqrt : float -> float = "caml_sqrt_float" "sqrt" [@@unboxed] [@@noalloc]
(** Square root. *)

external exp : float -> float = "caml_exp_float" "exp" [@@unboxed] [@@noalloc]
(** [e] to the given power. *)

external log : float -> float = "caml_log_float" "log" [@@unboxed] [@@noalloc]
(** Logarithm in base [e]. *)

external log10 : float -> float = "caml_log10_float" "log10" [@@unboxed] [@@noalloc]
(** Logarithm in base ten. *)

external expm1 : float -> float = "caml_expm1_float" "caml_expm1" [@@unboxed] [@@noalloc]
(** [exp x -. 1.], accurate near zero. *)

external log1p : float -> float = "caml_log1p_float" "caml_log1p" [@@unboxed] [@@noalloc]
(** [log (1. +. x)], accurate near zero. *)

external cos : float -> float = "caml_cos_float" "cos" [@@unboxed] [@@noalloc]
(** Cosine. *)

external sin : float -> float = "caml_sin_float" "sin" [@@unboxed] [@@noalloc]
(** Sine. *)

external tan : float -> float = "caml_tan_float" "tan" [@@unboxed] [@@noalloc]
(** Tangent. *)

external acos : float -> float = "caml_acos_float" "acos" [@@unboxed] [@@noalloc]
(** Inverse cosine. *)

external asin : float -> float = "caml_asin_float" "asin" [@@unboxed] [@@noalloc]
(** Inverse sine. *)

external atan : float -> float = "caml_atan_float" "atan" [@@unboxed] [@@noalloc]
(** Inverse tangent. *)

external atan2 : float -> float -> float = "caml_atan2_float" "atan2" [@@unboxed] [@@noalloc]
(** [atan2 y x] is the angle of the point [(x, y)]. *)

external hypot : float -> float -> float = "caml_hypot_float" "caml_hypot" [@@unboxed] [@@noalloc]
(** The distance of a point from the origin. *)

external cosh : float -> float = "caml_cosh_float" "cosh" [@@unboxed] [@@noalloc]
(** Hyperbolic cosine. *)

external sinh : float -> float = "caml_sinh_float" "sinh" [@@unboxed] [@@noalloc]
(** Hyperbolic sine. *)

external tanh : float -> float = "caml_tanh_float" "tanh" [@@unboxed] [@@noalloc]
(** Hyperbolic tangent. *)

external acosh : float -> float = "caml_acosh_float" "caml_acosh" [@@unboxed] [@@noalloc]
(** Inverse hyperbolic cosine. *)

external asinh : float -> float = "caml_asinh_float" "caml_asinh" [@@unboxed] [@@noalloc]
(** Inverse hyperbolic sine. *)

external atanh : float -> float = "caml_atanh_float" "caml_atanh" [@@unboxed] [@@noalloc]
(** Inverse hyperbolic tangent. *)

external ceil : float -> float = "caml_ceil_float" "ceil" [@@unboxed] [@@noalloc]
(** Rounds up to a whole number. *)

external floor : float -> float = "caml_floor_float" "floor" [@@unboxed] [@@noalloc]
(** Rounds down to a whole number. *)

external abs_float : float -> float = "%absfloat"
(** Magnitude. *)

external copysign : float -> float -> float
  = "caml_copysign_float" "caml_copysign" [@@unboxed] [@@noalloc]
(** The magnitude of the first argument with the sign of the second. *)

external mod_float : float -> float -> float = "caml_fmod_float" "fmod" [@@unboxed] [@@noalloc]
(** Remainder, with the sign of the dividend. *)

external frexp : float -> float * int = "caml_frexp_float"
(** Splits into a fraction, in magnitude from 0.5 up to 1, and a power of two. *)

external ldexp : (float [@unboxed]) -> (int [@untagged]) -> (float [@unboxed])
  = "caml_ldexp_float" "caml_ldexp_float_unboxed" [@@noalloc]
(** Multiplies by a power of two. *)

external modf : float -> float * float = "caml_modf_float"
(** The fractional and whole parts. *)

external float : int -> float = "%floatofint"
(** Another name for {!float_of_int}. *)

external float_of_int : int -> float = "%floatofint"
(** The nearest float. *)

external truncate : float -> int = "%intoffloat"
(** Another name for {!int_of_float}. *)

external int_of_float : float -> int = "%intoffloat"
(** Drops the fraction. Unspecified for [nan] and values out of range. *)

val infinity : float
(** Greater than every finite float. *)

val neg_infinity : float
(** Less than every finite float. *)

val nan : float
(** A quiet "not a number". *)

val max_float : float
(** The largest finite float. *)

val min_float : float
(** The smallest positive normal float. *)

val epsilon_float : float
(** The gap between 1 and the next float. *)

(** The kinds of float. *)
type fpclass =
    FP_normal
  | FP_subnormal
  | FP_zero
  | FP_infinite
  | FP_nan

external classify_float : (float [@unboxed]) -> fpclass
  = "caml_classify_float" "caml_classify_float_unboxed" [@@noalloc]
(** The kind of this float. *)

(** {1 Text and conversions} *)

val ( ^ ) : string -> string -> string
(** Joins two strings. *)

external int_of_char : char -> int = "%identity"
(** The code of a character. *)

val char_of_int : int -> char
(** The character with this code. Raises [Invalid_argument] outside 0 to 255. *)

external ignore : 'a -> unit = "%ignore"
(** Discards a value. *)

val string_of_bool : bool -> string
(** ["true"] or ["false"]. *)

val bool_of_string_opt : string -> bool option
(** Reads ["true"] or ["false"]. *)

val bool_of_string : string -> bool
(** Like {!bool_of_string_opt}, but raises [Invalid_argument]. *)

val string_of_int : int -> string
(** Writes in decimal. *)

val int_of_string_opt : string -> int option
(** Reads an integer: a sign, a prefix among [0x], [0o], [0b] and [0u], then digits and
    underscores. *)

external int_of_string : string -> int = "caml_int_of_string"
(** Like {!int_of_string_opt}, but raises [Failure]. *)

val string_of_float : float -> string
(** Writes up to twelve significant digits. *)

val float_of_string_opt : string -> float option
(** Reads a decimal or hexadecimal float, skipping underscores. *)

external float_of_string : string -> float = "caml_float_of_string"
(** Like {!float_of_string_opt}, but raises [Failure]. *)

(** {1 Pairs and lists} *)

external fst : 'a * 'b -> 'a = "%field0"
(** The first of a pair. *)

external snd : 'a * 'b -> 'b = "%field1"
(** The second of a pair. *)

val ( @ ) : 'a list -> 'a list -> 'a list
(** Joins two lists, copying the first, in constant stack space. *)

(** {1 Standard channels} *)

type in_channel
(** A buffered source of bytes. *)

type out_channel
(** A buffered destination of bytes. *)

val stdin : in_channel
(** The standard input. *)

val stdout : out_channel
(** The standard output. *)

val stderr : out_channel
(** The standard error. *)

val print_char : char -> unit
(** Writes a character to [stdout]. *)

val print_string : string -> unit
(** Writes a string to [stdout]. *)

val print_bytes : bytes -> unit
(** Writes bytes to [stdout]. *)

val print_int : int -> unit
(** Writes an integer to [stdout]. *)

val print_float : float -> unit
(** Writes a float to [stdout]. *)

val print_endline : string -> unit
(** Writes a line to [stdout] and flushes. *)

val print_newline : unit -> unit
(** Ends the line on [stdout] and flushes. *)

val prerr_char : char -> unit
(** Writes a character to [stderr]. *)

val prerr_string : string -> unit
(** Writes a string to [stderr]. *)

val prerr_bytes : bytes -> unit
(** Writes bytes to [stderr]. *)

val prerr_int : int -> unit
(** Writes an integer to [stderr]. *)

val prerr_float : float -> unit
(** Writes a float to [stderr]. *)

val prerr_endline : string -> unit
(** Writes a line to [stderr] and flushes. *)

val prerr_newline : unit -> unit
(** Ends the line on [stderr] and flushes. *)

val read_line : unit -> string
(** Flushes [stdout], then reads a line from [stdin]. Raises [End_of_file]. *)

val read_int_opt : unit -> int option
(** {!read_line}, then {!int_of_string_opt}. *)

val read_int : unit -> int
(** {!read_line}, then {!int_of_string}. *)

val read_float_opt : unit -> float option
(** {!read_line}, then {!float_of_string_opt}. *)

val read_float : unit -> float
(** {!read_line}, then {!float_of_string}. *)

(** {1 Output; a failure of the system raises [Sys_error]} *)

(** Ways to open a file. *)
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

val open_out : string -> out_channel
(** Creates or empties a file, for writing. *)

val open_out_bin : string -> out_channel
(** {!open_out} in binary mode, which is the same on Unix. *)

val open_out_gen : open_flag list -> int -> string -> out_channel
(** Opens a file for writing, with these flags and, if it is new, these permissions. *)

val flush : out_channel -> unit
(** Hands the buffered bytes to the system. *)

val flush_all : unit -> unit
(** Flushes every open channel. It never raises: a failure is reported when the program ends. *)

val output_char : out_channel -> char -> unit
(** Writes a character. *)

val output_string : out_channel -> string -> unit
(** Writes a string. *)

val output_bytes : out_channel -> bytes -> unit
(** Writes all the bytes. *)

val output : out_channel -> bytes -> int -> int -> unit
(** [output oc b pos len] writes that range of [b]. *)

val output_substring : out_channel -> string -> int -> int -> unit
(** [output_substring oc s pos len] writes that range of [s]. *)

val output_byte : out_channel -> int -> unit
(** Writes the low eight bits. *)

val output_binary_int : out_channel -> int -> unit
(** Writes the low 32 bits, most significant byte first. *)

val output_value : out_channel -> 'a -> unit
(** Writes a value in the format of {!Marshal}. *)

val seek_out : out_channel -> int -> unit
(** Moves to this offset in the file. *)

val pos_out : out_channel -> int
(** The offset of the next byte to be written. *)

val out_channel_length : out_channel -> int
(** The size of the file, without what is still buffered. *)

val close_out : out_channel -> unit
(** Flushes and closes. Closing again does nothing. *)

val close_out_noerr : out_channel -> unit
(** {!close_out}, ignoring errors. *)

val set_binary_mode_out : out_channel -> bool -> unit
(** Chooses binary or text mode, which are the same on Unix. *)

(** {1 Input; running out raises [End_of_file]} *)

val open_in : string -> in_channel
(** Opens a file for reading. *)

val open_in_bin : string -> in_channel
(** {!open_in} in binary mode, which is the same on Unix. *)

val open_in_gen : open_flag list -> int -> string -> in_channel
(** Opens a file for reading, with these flags and, if it is new, these permissions. *)

val input_char : in_channel -> char
(** Reads a character. *)

val input_line : in_channel -> string
(** Reads a line and drops its newline. *)

val input : in_channel -> bytes -> int -> int -> int
(** [input ic b pos len] reads at most [len] bytes and returns how many: 0 at the end. *)

val really_input : in_channel -> bytes -> int -> int -> unit
(** [really_input ic b pos len] reads exactly [len] bytes. *)

val really_input_string : in_channel -> int -> string
(** Reads a string of exactly this length. *)

val input_byte : in_channel -> int
(** Reads a character, as its code. *)

val input_binary_int : in_channel -> int
(** Reads a signed integer written by {!output_binary_int}. *)

val input_value : in_channel -> 'a
(** Reads a value written by {!output_value}. Its type is not checked. *)

val seek_in : in_channel -> int -> unit
(** Moves to this offset in the file. *)

val pos_in : in_channel -> int
(** The offset of the next byte to be read. *)

val in_channel_length : in_channel -> int
(** The size of the file. *)

val close_in : in_channel -> unit
(** Closes. Closing again does nothing. *)

val close_in_noerr : in_channel -> unit
(** {!close_in}, ignoring errors. *)

val set_binary_mode_in : in_channel -> bool -> unit
(** Chooses binary or text mode, which are the same on Unix. *)

(** File offsets as [int64]. *)
module LargeFile : sig
  val seek_out : out_channel -> int64 -> unit
  (** Moves to this offset. *)

  val pos_out : out_channel -> int64
  (** The current offset. *)

  val out_channel_length : out_channel -> int64
  (** The size of the file. *)

  val seek_in : in_channel -> int64 -> unit
  (** Moves to this offset. *)

  val pos_in : in_channel -> int64
  (** The current offset. *)

  val in_channel_length : in_channel -> int64
  (** The size of the file. *)
end

(** {1 References and results} *)

type 'a ref = { mutable contents : 'a }
(** A mutable cell. *)

external ref : 'a -> 'a ref = "%makemutable"
(** Makes a cell. *)

external ( ! ) : 'a ref -> 'a = "%field0"
(** Reads a cell. *)

external ( := ) : 'a ref -> 'a -> unit = "%setfield0"
(** Writes a cell. *)

external incr : int ref -> unit = "%incr"
(** Adds one to a cell. *)

external decr : int ref -> unit = "%decr"
(** Subtracts one from a cell. *)

(** A value or an error. *)
type ('a,'b) result = Ok of 'a | Error of 'b

(** {1 Format strings} *)

type ('a, 'b, 'c, 'd, 'e, 'f) format6 =
  ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.format6
(** The parameters are: the type that takes the arguments; what [%a] printers are given; what they
    return; the type that takes [%r] readers; what is left after them; the result. *)

type ('a, 'b, 'c, 'd) format4 = ('a, 'b, 'c, 'c, 'c, 'd) format6

type ('a, 'b, 'c) format = ('a, 'b, 'c, 'c) format4

val string_of_format : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> string
(** The source text of a format. *)

external format_of_string : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> ('a, 'b, 'c, 'd, 'e, 'f) format6
  = "%identity"
(** Makes a string literal be typed as a format. *)

val ( ^^ ) :
  ('a, 'b, 'c, 'd, 'e, 'f) format6 -> ('f, 'b, 'c, 'e, 'g, 'h) format6 ->
  ('a, 'b, 'c, 'd, 'g, 'h) format6
(** Joins two formats. *)

(** {1 Ending the program} *)

val exit : int -> 'a
(** Runs the {!at_exit} functions, flushes all channels and ends with this status. If output cannot
    be written, it says so, and a status of 0 becomes 2. *)

val at_exit : (unit -> unit) -> unit
(** Registers a function to run once when the program ends. The latest runs first. *)

val valid_float_lexem : string -> string
(** Internal: adds a dot to a numeral that would otherwise read as an integer. *)

val unsafe_really_input : in_channel -> bytes -> int -> int -> unit
(** Internal: {!really_input} with no check of the range. *)

val do_at_exit : unit -> unit
(** Internal: runs the {!at_exit} functions and flushes. *)

val do_domain_local_at_exit : (unit -> unit) ref
(** Internal: runs the [Domain.at_exit] functions of the calling domain. *)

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
