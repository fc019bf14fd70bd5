(* The C interface: roots, callbacks, exceptions, custom blocks, bigarrays and blocking. *)

type token
type _ Effect.t += Escape : unit Effect.t

exception Trouble of string

external numbered : string -> int -> string list = "numbered"
external map_array : (int -> 'a -> 'b) -> 'a array -> 'b array = "map_array"
external raised_by : (unit -> unit) -> exn option = "raised_by"
external fail_with : [ `Failure | `Named ] -> unit = "fail_with"
external exchange : int list -> int list = "exchange"
external seven : int -> int -> int -> int -> int -> string -> int32 -> int64
  = "seven_bytecode" "seven_native"
external after_a_pause : 'a -> 'a = "after_a_pause"
external make_token : int -> token = "make_token"
external register_tokens : unit -> unit = "register_tokens"
external finalised_total : unit -> int = "finalised_total"
external squares : int -> (float, Bigarray.float64_elt, Bigarray.c_layout) Bigarray.Array1.t
  = "squares"

let show = function
  | None -> print_endline "nothing"
  | Some (Trouble text | Failure text) -> print_endline text
  | Some (Effect.Unhandled _) -> print_endline "unhandled"
  | Some error -> raise error

let rec depth n = if n = 0 then 0 else 1 + depth (n - 1)

let () =
  Callback.register_exception "trouble" (Trouble "");
  let words = Array.of_list (numbered (String.make 2 'w') 400) in
  let nested i word =
    (map_array (fun j w -> w ^ string_of_int (depth (20 * i) + j)) [| word |]).(0)
  in
  print_endline (map_array nested words).(399);
  show (raised_by ignore);
  show (raised_by (fun () -> fail_with `Failure));
  show (raised_by (fun () -> ignore (map_array (fun _ _ -> Gc.minor (); fail_with `Named) words)));
  show (match raised_by (fun () -> Effect.perform Escape) with r -> r | effect Escape, _ -> None);
  ignore (exchange (List.init 3 succ));
  Gc.compact ();
  List.iter (Printf.printf "%d ") (exchange []);
  Printf.printf "%Ld %g\n" (seven 1 2 3 4 5 "sixsix" 7l) (squares 10).{9}

let[@inline never] use_tokens () =
  let a = make_token 1 and b = make_token (-20) in
  let bytes = Marshal.to_string (a, b) [] in
  Printf.printf "%d %x %S %b\n" (compare a b) (Hashtbl.hash a) bytes
    (Marshal.from_string bytes 0 = (a, b))

let () =
  register_tokens ();
  use_tokens ();
  Gc.full_major ();
  Printf.printf "%d\n" (finalised_total ());
  let other = Domain.spawn (fun () -> for _ = 1 to 20 do Gc.minor () done) in
  print_endline (after_a_pause (String.make 3 'p'));
  Domain.join other

external digest_in_pieces : string -> int -> Digest.t = "digest_in_pieces"

let () =
  let text = String.init 250 Char.chr in
  let check step = assert (digest_in_pieces text step = Digest.string text) in
  List.iter check [ 1; 63; 64; 200 ]

external arity : ('a -> 'b) -> int = "arity"

let () = assert (arity (fun _ _ _ -> Sys.argv) = 3 && arity succ = 1)
