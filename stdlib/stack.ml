type 'a t = { mutable items : 'a list; mutable length : int }

exception Empty

let create () = { items = []; length = 0 }
let copy { items; length } = { items; length }
let length stack = stack.length
let is_empty stack = stack.items == []

let clear stack =
  stack.items <- [];
  stack.length <- 0

let push x stack =
  stack.items <- x :: stack.items;
  stack.length <- stack.length + 1

let[@inline] pop_opt stack =
  match stack.items with
  | top :: below ->
    stack.items <- below;
    stack.length <- stack.length - 1;
    Some top
  | [] -> None

let[@inline] top_opt stack = match stack.items with top :: _ -> Some top | [] -> None
let[@inline] or_raise = function Some x -> x | None -> raise Empty
let pop stack = or_raise (pop_opt stack)
let top stack = or_raise (top_opt stack)
let drop stack = ignore (pop stack)
let iter f stack = List.iter f stack.items
let fold f acc stack = List.fold_left f acc stack.items
let to_seq stack = List.to_seq stack.items
let add_seq stack seq = Seq.iter (fun x -> push x stack) seq

let of_seq seq =
  let stack = create () in
  add_seq stack seq;
  stack
