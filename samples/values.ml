(* Values of many types, to look at in gdb:

     mlc debug samples/values.ml
     (gdb) break area *)

type point = { x : float; y : float }
type shape = Empty | Circle of point * float | Label of { text : string; at : point }
type 'a tree = Leaf | Node of 'a tree * 'a * 'a tree

let area shape =
  match shape with
  | Circle (_, radius) ->
    let squared = radius *. radius in
    Float.pi *. squared
  | Empty | Label _ ->
    0.

let report (title, initial) shapes (sizes : int tree) =
  let count = List.length shapes in
  let total = ref 0. in
  List.iter (fun shape ->
      total := !total +. area shape)
    shapes;
  Printf.printf "%c. %s: %d shapes, area %.2f\n" initial title count !total;
  sizes <> Leaf

let () =
  let origin = { x = 0.; y = -1.5 } in
  let shapes = [ Circle (origin, 2.); Label { text = "a \"b\""; at = origin }; Empty ] in
  ignore (report ("Shapes", 'A') shapes (Node (Leaf, -3, Node (Leaf, 4, Leaf))))
