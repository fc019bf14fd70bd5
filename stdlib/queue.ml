(* A linked list of small arrays. Adding an element allocates nothing most of the time, and the
   collector sees few blocks and none of the elements that have left. *)

module Slots = Stdlib__Slots

(* The elements are the slots from [start] and below [stop]. *)
type 'a chunk = {
  slots : 'a Slots.t;
  mutable start : int;
  mutable stop : int;
  mutable next : 'a chunk option;
}

(* The runtime knows the record by its tag and its mark, and compares and hashes it by its elements.
   So primitives/containers.rs there shares these layouts. *)
type 'a t = { mutable length : int; mutable front : 'a chunk; mutable back : 'a chunk; mark : int }
[@@warning "-unused-field"]

external make : length:int -> front:'a chunk -> back:'a chunk -> mark:int -> 'a t = "%makecontainer"

exception Empty

external is_immediate : 'a -> bool = "%obj_is_int"

let smallest_chunk = 4
let largest_chunk = 64
let[@inline] new_chunk size = { slots = Slots.make_unset size; start = 0; stop = 0; next = None }

let create () =
  let chunk = new_chunk smallest_chunk in
  make ~length:0 ~front:chunk ~back:chunk ~mark:0x0051_5545_5545_4d4c

let clear q =
  let chunk = new_chunk smallest_chunk in
  q.length <- 0;
  q.front <- chunk;
  q.back <- chunk

let length q = q.length
let is_empty q = q.length = 0

(* Adding *)

let[@inline] put x chunk index =
  Slots.unsafe_set chunk.slots index x;
  chunk.stop <- index + 1

let[@inline never] add_in_new_chunk x q =
  let chunk = new_chunk (Int.min largest_chunk (2 * Slots.length q.back.slots)) in
  put x chunk 0;
  q.back.next <- Some chunk;
  q.back <- chunk

let add x q =
  let chunk = q.back in
  let index = chunk.stop in
  if index < Slots.length chunk.slots then put x chunk index else add_in_new_chunk x q;
  q.length <- q.length + 1

let push = add

(* Removing *)

let rec skip_spent_chunks q =
  match q.front with
  | { start; stop; next = Some next; _ } when start >= stop ->
    q.front <- next;
    skip_spent_chunks q
  | chunk -> chunk

(* The chunk with the first element, if there is any. *)
let[@inline] front_chunk q =
  let chunk = q.front in
  if chunk.start < chunk.stop then chunk else skip_spent_chunks q

let[@inline] element_at chunk index =
  if index >= chunk.stop then None
  else
    let slot = Slots.unsafe_get chunk.slots index in
    if Slots.is_vacant slot then None else Some (Slots.element slot)

let[@inline] peek_opt q =
  let chunk = front_chunk q in
  element_at chunk chunk.start

let[@inline] take_opt q =
  let chunk = front_chunk q in
  let index = chunk.start in
  match element_at chunk index with
  | None -> None
  | Some x ->
    if not (is_immediate x) then Slots.unsafe_vacate chunk.slots index;
    chunk.start <- index + 1;
    q.length <- q.length - 1;
    Some x

let[@inline] or_raise = function Some x -> x | None -> raise Empty
let take q = or_raise (take_opt q)
let pop = take
let peek q = or_raise (peek_opt q)
let top = peek
let drop q = ignore (take q)

let transfer source target =
  if source.length > 0 then begin
    target.length <- target.length + source.length;
    target.back.next <- Some source.front;
    target.back <- source.back;
    clear source
  end

(* Traversal. Whether an element is the last is settled before it is handed out, so those added
   after that moment are not visited. *)

let[@inline] is_last chunk index = index + 1 >= chunk.stop && Option.is_none chunk.next

let rec fold_from f acc chunk index =
  match element_at chunk index with
  | Some x ->
    let was_last = is_last chunk index in
    let acc = f acc x in
    if was_last then acc else fold_from f acc chunk (index + 1)
  | None when index < chunk.stop -> fold_from f acc chunk (index + 1)
  | None -> (
    match chunk.next with
    | Some next -> fold_from f acc next next.start
    | None -> acc)

let fold f acc q = fold_from f acc q.front q.front.start
let iter f q = fold (fun () x -> f x) () q

let rec seq_from chunk index () =
  match element_at chunk index with
  | Some x -> Seq.Cons (x, if is_last chunk index then Seq.empty else seq_from chunk (index + 1))
  | None when index < chunk.stop -> seq_from chunk (index + 1) ()
  | None -> (
    match chunk.next with
    | Some next -> seq_from next next.start ()
    | None -> Seq.Nil)

let to_seq q = if is_empty q then Seq.empty else seq_from q.front q.front.start
let add_seq q seq = Seq.iter (fun x -> add x q) seq

let of_seq seq =
  let q = create () in
  add_seq q seq;
  q

let copy original =
  let q = create () in
  iter (fun x -> add x q) original;
  q
