(* flags: -w -a *)
(* The corners of matching that the generated matches do not reach. *)

let attempt f = try f () with Match_failure (_, line, column) -> Printf.sprintf "%d:%d" line column
let show = List.iter (fun f -> print_endline (attempt f))

let () =
  show
    [
      (fun () -> match Sys.opaque_identity 2 with 1 -> "one");
      (fun () -> (function Some x -> x) None);
      (fun () -> (fun (Some x) () -> x) None ());
      (fun () -> let [ x ], y = ([], "") and z = "" in x ^ y ^ z);
      (fun () -> let Some x = None in x);
      (fun () -> let delayed = (fun (Some x) () -> x) None in "not matched yet");
    ]

type _ ty =
  | Int : int ty
  | Float : float ty
  | Text : string ty
  | Pair : 'a ty * 'b ty -> ('a * 'b) ty

let rec describe : type a. a ty -> a -> string =
 fun ty value ->
  match (ty, value) with
  | Int, 0 | Float, 0. | Text, "" -> "nothing"
  | Int, n -> string_of_int n
  | Float, x -> string_of_float (x +. 1.)
  | Text, text -> text
  | Pair (Int, Float), (1, x) -> "one and " ^ string_of_float x
  | Pair (a, b), (x, y) -> describe a x ^ ", " ^ describe b y

let twice (type a) (ty : a ty) (x : a) : a =
  match ty with Int -> 2 * x | Float -> 2. *. x | Text -> x ^ x | Pair _ -> x

type ('a, 'b) equal = Refl : ('a, 'a) equal

let[@inline never] halve (type a) (Refl : (a, float) equal) (x : a) : a = x /. 2.

let () =
  print_endline (describe (Pair (Pair (Int, Float), Pair (Text, Float))) ((1, 2.), ("", 3.)));
  Printf.printf "%d %g %s %g\n" (twice Int 2) (twice Float 1.5) (twice Text "ab") (halve Refl 3.)

(* Whatever a guard does to the value, no field of a missing block is read. *)
type box = { flag : bool; mutable contents : int option }

let disturbed box =
  match box with
  | { flag = false; _ } -> "off"
  | { contents = None; _ } -> "empty"
  | _ when (box.contents <- None; false) -> "never"
  | { flag = true; contents = Some n } -> string_of_int n

let () =
  let outcome = try disturbed { flag = true; contents = Some 7 } with Match_failure _ -> "7" in
  print_endline outcome

let either f =
  match f () with
  | Ok text | (exception Failure text) -> "text " ^ text
  | Error (0 | 1) | (exception (Not_found | Exit)) -> "small"
  | Error _ -> raise Exit
  | exception error -> "other " ^ Printexc.to_string error

let () =
  List.iter
    (fun f -> print_endline (try either f with Exit -> "raised by a case"))
    [
      (fun () -> Ok "a"); (fun () -> failwith "b"); (fun () -> Error 1); (fun () -> raise Exit);
      (fun () -> Error 2); (fun () -> raise End_of_file);
    ]

type wrapped = Wrapped of float [@@unboxed]
type only = { only : wrapped } [@@unboxed]
type floats = { first : float; mutable second : float }
type shape = Dot | Box of { width : int; mutable height : int }
type event = ..
type event += Click of { x : int; mutable y : int } | Quit

let () =
  let { only = Wrapped x } = Sys.opaque_identity { only = Wrapped 1.5 } in
  let ({ first; second = 2. } | { second = first; _ }) =
    Sys.opaque_identity { first = 1.; second = 3. }
  in
  let grow = function
    | Box ({ width = 1; _ } as box) -> box.height <- 5; Box { box with width = 2 }
    | s -> s
  in
  let (Box { width; height }) = grow (Box { width = 1; height = 0 }) in
  let move = function
    | Click click -> click.y <- click.x; Click { click with x = 0 }
    | other -> other
  in
  let (Click { x = left; y }) = move (Click { x = 4; y = 0 }) in
  let sum = function [| a; b |] -> a +. b | [||] -> 0. | _ -> nan in
  let first_of = function [| a; _ |] -> Some a | _ -> None in
  Printf.printf "%g %g %d %d %d %d %g %g\n" x first width height left y (sum [| 1.; 2. |])
    (Option.get (first_of [| 8.; 9. |]))

let () =
  let noisy text = lazy (print_string text; 1) in
  (match (noisy "a", 0, noisy "b") with lazy _, 1, _ -> () | _, _, lazy 1 -> print_newline ());
  match (Sys.opaque_identity 1, 2) with (0, _) -> () | (_, n) as whole -> print_int (fst whole + n)

(* A top-level pattern takes apart a tuple that it also names. *)
let ((left, right) as pair) = Sys.opaque_identity (1, 2)
let ((low, high) as range), step = Sys.opaque_identity ((3, 4), 5)
let () = Printf.printf "\n%d %d %d %d %d %d %d\n" left right (fst pair) low high (snd range) step

(* Mutable fields are read where their block is first looked into, whatever a guard does later. *)
type cursor = { mutable position : int; mutable mark : int option }

let () =
  let advance cursor = cursor.position <- cursor.position + 1; false in
  let try_on f = print_int (f { position = 1; mark = None }) in
  try_on (fun c -> match c with { position } when advance c -> 0 | { position } -> position);
  try_on (fun c -> match c with _ when advance c -> 0 | { position } -> position);
  try_on (fun c ->
      match Some c with
      | Some { mark = None } when advance c -> 0
      | Some { position = 2 } | None -> 9
      | Some { position } -> position);
  let cells = [| 1 |] in
  match cells with
  | [| _ |] when cells.(0) <- 2; false -> ()
  | [| cell |] -> print_int cell
  | _ -> ()
