(* Dead old cells that point to young ones need not keep them, but live ones must, however long
   the chain of old and young blocks that leads to them. *)

let scale = if Sys.getenv_opt "OCAMLRUNPARAM" = None then 2_000_000 else 2000

type 'a stream = Cons of 'a * 'a stream Lazy.t
type link = { mutable next : link option; mutable label : string }
type _ Effect.t += Pause : unit Effect.t

let rec from n = Cons (n, lazy (from (n + 1)))
let rec map f (Cons (x, rest)) = Cons (f x, lazy (map f (Lazy.force rest)))

(* Each link leads to the next through a young option, and has a young label. *)
let rec renew link stamp =
  link.label <- string_of_int stamp;
  match link.next with
  | Some next ->
    link.next <- Some (Sys.opaque_identity next);
    renew next stamp
  | None -> ()

let rec check link stamp =
  assert (link.label = string_of_int stamp);
  Option.iter (fun next -> check next stamp) link.next

let rec chain length =
  { next = (if length = 0 then None else Some (chain (length - 1))); label = "0" }

(* A fibre that alone holds a chain, and checks it each time that it is resumed. *)
let watcher length =
  let resume : (unit -> unit) ref = ref ignore in
  let watch () =
    let own = chain length in
    for stamp = 0 to max_int do
      check own stamp;
      renew own (stamp + 1);
      Effect.perform Pause
    done
  in
  (try watch () with effect Pause, k -> resume := fun () -> Effect.Deep.continue k ());
  fun () -> !resume ()

let () =
  let watchers = Array.map watcher [| 0; 1; 2; 3 |] in
  let rec sum (Cons (x, rest)) n total =
    if n mod (scale / 100) = 0 then begin
      Array.iter (fun resume -> resume ()) watchers;
      watchers.(n mod 3) <- watcher (if n < scale / 4 then 9 else 1)
    end;
    if n = 0 then total else sum (Lazy.force rest) (n - 1) (total + x)
  in
  Printf.printf "%b\n" (sum (map succ (from 0)) scale 0 = scale * (scale + 1) / 2);
  Gc.compact ();
  Array.iter (fun resume -> resume ()) watchers
