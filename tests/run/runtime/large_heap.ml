(* A heap large enough for several threads to mark loses nothing: trees, long arrays, shared
   blocks, and what only a suspended fibre holds. *)

type tree = Leaf of string | Fork of tree * float * tree
type _ Effect.t += Wait : unit Effect.t

let rec grow depth n =
  if depth = 0 then Leaf (String.make (n mod 700) 'x')
  else
    let left = grow (depth - 1) (2 * n) in
    Fork (left, float n, if n mod 5 = 0 then left else grow (depth - 1) ((2 * n) + 1))

let model = (grow 7 1, Array.init 1000 (fun i -> [ i; i ]))
let image = Marshal.to_string model []

(* Gives a function that says whether a fresh copy of the model is still whole. *)
let keep in_fibre =
  let check wait =
    let copy = Marshal.from_string image 0 in
    fun () ->
      wait ();
      copy = model
  in
  if not in_fibre then check ignore
  else
    match check (fun () -> Effect.perform Wait) () with
    | is_whole -> fun () -> is_whole
    | effect Wait, k -> fun () -> (Effect.Deep.continue k ()) ()

let () =
  Random.init 3;
  let kept = Array.init 150 (fun i -> keep (i mod 4 = 0)) in
  for _ = 1 to 12 do
    Gc.major ();
    for _ = 1 to 10 do
      let i = Random.int (Array.length kept) in
      assert (kept.(i) ());
      kept.(i) <- keep (Random.bool ())
    done
  done;
  Printf.printf "whole: %b\n" (Array.for_all (fun is_whole -> is_whole ()) kept)
