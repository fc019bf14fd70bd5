(* Values that the collector moves, replaces or frees behind the optimiser's back. *)

(* A forced lazy value is replaced by its result. *)
module Short_cuts = struct
  type shape = Square of int | Circle of int

  let[@inline never] twice n =
    let delayed = lazy (n + 1) in
    let first = Lazy.force delayed in
    Gc.minor ();
    first + Lazy.force delayed

  let[@inline never] area n =
    let delayed = lazy (if n > 0 then Square n else Circle n) in
    ignore (Lazy.force delayed);
    Gc.minor ();
    match Lazy.force delayed with Square side -> side * side | Circle radius -> radius

  let () = Printf.printf "%d %d\n" (twice 20) (area 3)
end

(* A loop over a sequence starts with an immediate, and goes on with blocks. *)
module Widening = struct
  type t = [ `Nil | `Cons of int * t ]

  let rec sum : t -> int = function `Nil -> 0 | `Cons (x, rest) -> x + sum rest

  let rec push (stack : t) items =
    match items () with
    | Seq.Nil -> stack
    | Seq.Cons (x, rest) ->
        Gc.minor ();
        push (`Cons (x, stack)) rest

  let gather (empty : [ `Nil ]) items = push (empty :> t) items
  let rec range a b () = if a >= b then Seq.Nil else Seq.Cons (a, range (a + 1) b)
  let[@inline never] total empty n = sum (gather empty (range 0 n))
  let () = Printf.printf "%d\n" (total `Nil 100)
end

(* A closed recursive function inside one that is converted twice. *)
module Twins = struct
  type tree = Node of tree list

  let[@tail_mod_cons] rec depths = function
    | [] -> []
    | tree :: rest ->
        let rec depth (Node children) =
          1 + List.fold_left max 0 ((Sys.opaque_identity List.map) depth children)
        in
        let first = depth tree in
        first :: depths rest

  let () =
    List.iter print_int (depths [ Node []; Node [ Node [] ]; Node [ Node [ Node [] ] ] ]);
    print_newline ()
end

(* Keeping one field does not keep the record. *)
module Space = struct
  type t = { name : string; items : int array }

  let watch = Weak.create 1

  let[@inline never] make () =
    let items = Array.make 10 0 in
    Weak.set watch 0 (Some items);
    { name = "kept"; items }

  let[@inline never] work () =
    Gc.full_major ();
    Printf.printf "retained: %b\n" (Weak.check watch 0);
    true

  let[@inline never] run () =
    let name = (make ()).name in
    if work () then print_endline name

  let () = run ()
end
