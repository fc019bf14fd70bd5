(* Generators made from iterators with effects: one long traversal, and many short ones. *)

open Effect
open Effect.Deep

type tree = Leaf | Node of tree * int * tree
type _ t += Yield : int -> unit t

let rec build low high =
  if low > high then Leaf
  else
    let middle = (low + high) / 2 in
    Node (build low (middle - 1), middle, build (middle + 1) high)

let rec walk = function
  | Leaf -> ()
  | Node (left, item, right) ->
      walk left;
      perform (Yield item);
      walk right

let items tree () =
  match walk tree with
  | () -> Seq.Nil
  | effect Yield item, k -> Seq.Cons (item, fun () -> continue k ())

let checksum trees repeats =
  let sum = ref 0 in
  let mix a b =
    sum := ((!sum * 31) + a + b) land 0xffffff;
    true
  in
  for _ = 1 to repeats do
    assert (Seq.equal mix (items (fst trees)) (items (snd trees)))
  done;
  !sum

let () =
  Printf.printf "large %d\n" (checksum (build 1 500_000, build 7 500_006) 12);
  Printf.printf "small %d\n" (checksum (build 1 3, build 5 7) 1_500_000)
