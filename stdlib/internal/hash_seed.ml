external getenv : string -> string = "caml_sys_getenv"
external system_entropy : unit -> int array = "caml_sys_random_seed"

type setting = Unread | Fixed | Random

let setting = ref Unread
let randomize () = setting := Random

let runtime_parameters () =
  try getenv "OCAMLRUNPARAM" with Not_found -> ( try getenv "CAMLRUNPARAM" with Not_found -> "")

let[@inline never] read_setting () =
  let parameters = String.split_on_char ',' (runtime_parameters ()) in
  let is_requested = List.exists (String.starts_with ~prefix:"R") parameters in
  if !setting = Unread then setting := if is_requested then Random else Fixed

let is_randomized () =
  if !setting = Unread then read_setting ();
  !setting = Random

(* Zero until the first seed is drawn. A race can at worst give two tables the same seed. *)
let state = ref 0

let[@inline never] fresh () =
  if !state = 0 then
    state := Array.fold_left (fun mixed n -> (mixed * 257) + n) 1 (system_entropy ());
  state := !state + 0x1E37_79B9_7F4A_7C15;
  Stdlib__Generic_hash.unseeded !state

let choose ?(random = is_randomized ()) ~default () = if random then fresh () else default
