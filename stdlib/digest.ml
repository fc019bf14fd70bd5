module type S = sig
  type t = string

  val hash_length : int
  val compare : t -> t -> int
  val equal : t -> t -> bool
  val string : string -> t
  val bytes : bytes -> t
  val substring : string -> int -> int -> t
  val subbytes : bytes -> int -> int -> t
  val channel : in_channel -> int -> t
  val file : string -> t
  val output : out_channel -> t -> unit
  val input : in_channel -> t
  val to_hex : t -> string
  val of_hex : string -> t
end

module type Algorithm = sig
  val hash_length : int
  val hash_range : string -> int -> int -> string
  val channel : in_channel -> int -> string
end

let nibble = function
  | '0' .. '9' as c -> Char.code c - Char.code '0'
  | ('a' .. 'f' | 'A' .. 'F') as c -> (Char.code c land 7) + 9
  | _ -> invalid_arg "Digest.of_hex"

module Make (Algorithm : Algorithm) = struct
  include Algorithm

  type t = string

  let compare = String.compare
  let equal = String.equal
  let string text = hash_range text 0 (String.length text)
  let bytes data = string (Bytes.unsafe_to_string data)

  let checked caller text pos len =
    Stdlib__Range.check caller ~length:(String.length text) pos len;
    hash_range text pos len

  let substring text pos len = checked "Digest.substring" text pos len
  let subbytes data pos len = checked "Digest.subbytes" (Bytes.unsafe_to_string data) pos len
  let file path = Stdlib__Closing.with_in (open_in_bin path) (fun source -> channel source (-1))
  let output destination digest = output_string destination digest
  let input source = really_input_string source hash_length

  let to_hex digest =
    if String.length digest <> hash_length then invalid_arg "Digest.to_hex";
    String.init (2 * hash_length) (fun i ->
        let byte = Char.code digest.[i / 2] in
        "0123456789abcdef".[if i land 1 = 0 then byte lsr 4 else byte land 15])

  let of_hex hex =
    if String.length hex <> 2 * hash_length then invalid_arg "Digest.of_hex";
    let byte i = (16 * nibble hex.[2 * i]) + nibble hex.[(2 * i) + 1] in
    String.init hash_length (fun i -> Char.chr (byte i))
end

type blake2

external blake2_start : int -> key:string -> blake2 = "caml_blake2_create"
external blake2_add : blake2 -> bytes -> int -> int -> unit = "caml_blake2_update"
external blake2_finish : blake2 -> int -> string = "caml_blake2_final"
external blake2_range : int -> key:string -> string -> int -> int -> string = "caml_blake2_string"

let blake2_channel hash_length source wanted =
  let state = blake2_start hash_length ~key:"" and chunk = Bytes.create 16384 in
  let rec absorb left =
    match input source chunk 0 (min left (Bytes.length chunk)) with
    | 0 -> if wanted >= 0 && left > 0 then raise End_of_file
    | count ->
        blake2_add state chunk 0 count;
        absorb (left - count)
  in
  absorb (if wanted < 0 then max_int else wanted);
  blake2_finish state hash_length

module Blake2 (Size : sig
  val hash_length : int
end) =
Make (struct
  include Size

  let hash_range text pos len = blake2_range hash_length ~key:"" text pos len
  let channel source wanted = blake2_channel hash_length source wanted
end)

module BLAKE128 = Blake2 (struct let hash_length = 16 end)
module BLAKE256 = Blake2 (struct let hash_length = 32 end)
module BLAKE512 = Blake2 (struct let hash_length = 64 end)

module MD5 = Make (struct
  let hash_length = 16

  external hash_range : string -> int -> int -> string = "caml_md5_string"
  external channel : in_channel -> int -> string = "caml_md5_chan"
end)

include MD5

let of_hex hex = if String.length hex <> 32 then invalid_arg "Digest.from_hex" else of_hex hex
let from_hex = of_hex

(* A program that uses this module reports an uncaught exception through Printexc. *)
let () = ignore Printexc.to_string
