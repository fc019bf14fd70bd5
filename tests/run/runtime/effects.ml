(* Deep and shallow handlers: forwarding, exceptions, reuse, and fibres that the collector sees. *)

open Effect
open Effect.Deep

type _ t += Ask : int t | Tell : string -> unit t | Yield : int list -> unit t

let attempt f = try f () with error -> Printexc.to_string error
let answering (n : int) f = match f () with result -> result | effect Ask, k -> continue k n
let telling f =
  match f () with result -> result | effect Tell s, k -> print_endline s; continue k ()

let () =
  let body () = perform (Tell "through two handlers"); perform Ask + perform Ask in
  print_int (telling (fun () -> answering 1 (fun () -> answering 20 body + perform Ask)));
  print_newline ();
  print_endline (attempt (fun () -> telling (fun () -> string_of_int (perform Ask))));
  print_endline
    (telling (fun () -> try string_of_int (perform Ask) with Unhandled Ask -> "caught inside"));
  let twice () =
    match perform Ask with _ -> "" | effect Ask, k -> ignore (continue k 1); continue k 2
  in
  print_endline (attempt twice);
  let cleaned () =
    Fun.protect ~finally:(fun () -> print_endline "cleaned") (fun () -> perform Ask)
  in
  print_endline
    (match telling cleaned with
    | _ -> "returned"
    | exception Exit -> "discontinued"
    | effect Ask, k -> discontinue k Exit)

(* A generator whose stack grows over several segments, and holds young values while suspended. *)
let rec descend depth =
  if depth > 0 then begin
    let mine = [ depth; depth ] in
    if depth mod 7 = 0 then perform (Yield mine);
    descend (depth - 1);
    if depth mod 11 = 0 then perform (Yield mine)
  end

let to_seq produce () =
  match produce () with
  | () -> Seq.Nil
  | effect Yield item, k -> Seq.Cons (item, fun () -> continue k ())

let () =
  let sum = ref 0 in
  let add i (a, b) =
    if i mod 100 = 0 then if i mod 300 = 0 then Gc.full_major () else Gc.minor ();
    sum := List.fold_left ( + ) !sum (a @ b)
  in
  let nested () = answering 0 (fun () -> descend 2000) in
  Seq.iteri add (Seq.zip (to_seq (fun () -> descend 3000)) (to_seq nested));
  Printf.printf "%d\n" !sum

let () =
  let start n = to_seq (fun () -> perform (Yield [ n ]); perform (Yield [ 2 * n ])) () in
  let waiting = List.init 2000 start in
  for n = 1 to 5000 do ignore (start n) done;
  Gc.full_major ();
  let total sum node = Seq.fold_left (fun sum item -> sum + List.hd item) sum (fun () -> node) in
  Printf.printf "%d\n" (List.fold_left total 0 waiting)

let () =
  let rec count : type a. int -> (a, string) Shallow.continuation -> a -> string =
   fun n k answer ->
    let effc (type b) : b t -> ((b, string) Shallow.continuation -> string) option = function
      | Ask -> Some (fun k -> count (n + 1) k n)
      | _ -> None
    in
    Shallow.continue_with k answer { retc = Fun.id; exnc = raise; effc }
  in
  let body prefix =
    let first = perform Ask in
    perform (Tell "past a shallow handler");
    Printf.sprintf "%s %d %d" prefix first (perform Ask)
  in
  print_endline (telling (fun () -> count 5 (Shallow.fiber body) "shallow"))

let () =
  let parked =
    match perform Ask * 2 with n -> Either.Left n | effect Ask, k -> Right (Obj.repr k)
  in
  let resume k : (int, Obj.t) Either.t = continue (Obj.obj k) 21 in
  let moved =
    Either.fold parked ~left:Either.left ~right:(fun k -> Domain.join
      (Domain.spawn (fun () -> resume k)))
  in
  Either.iter moved ~left:(Printf.printf "in another domain: %d\n") ~right:ignore

(* A continuation of several fibres, each of which holds young values, is resumed elsewhere. *)
let () =
  let rec nest depth () =
    let mine = List.init 3 (( + ) depth) in
    let inner = if depth = 0 then perform Ask + perform Ask else telling (nest (depth - 1)) in
    List.fold_left ( + ) inner mine
  in
  let waiting : (int, unit) continuation Queue.t = Queue.create () in
  let start depth =
    match nest depth () with
    | sum -> Printf.printf "%d\n" sum
    | effect Ask, k -> Queue.add k waiting
  in
  List.iter start [ 0; 1; 5 ];
  while not (Queue.is_empty waiting) do
    if Queue.length waiting = 2 then Gc.compact () else Gc.minor ();
    telling (fun () -> continue (Queue.take waiting) 1000)
  done
