type 'a t = unit -> 'a node
and +'a node = Nil | Cons of 'a * 'a t

(* Consumers *)

let is_empty seq = match seq () with Cons _ -> false | Nil -> true
let uncons seq = match seq () with Cons (x, rest) -> Some (x, rest) | Nil -> None

let rec fold_left f acc seq =
  match seq () with
  | Cons (x, rest) -> fold_left f (f acc x) rest
  | Nil -> acc

let iter f seq = fold_left (fun () x -> f x) () seq
let length seq = fold_left (fun n _ -> n + 1) 0 seq

let rec fold_from f acc i seq =
  match seq () with
  | Cons (x, rest) -> fold_from f (f acc i x) (i + 1) rest
  | Nil -> acc

let fold_lefti f acc seq = fold_from f acc 0 seq
let iteri f seq = fold_lefti (fun () i x -> f i x) () seq

let rec for_all p seq = match seq () with Cons (x, rest) -> p x && for_all p rest | Nil -> true
let rec exists p seq = match seq () with Cons (x, rest) -> p x || exists p rest | Nil -> false

let rec find_map_from f i seq =
  match seq () with
  | Cons (x, rest) -> (
    match f i x with
    | None -> find_map_from f (i + 1) rest
    | found -> found)
  | Nil -> None

let find_mapi f seq = find_map_from f 0 seq
let find_map f seq = find_mapi (fun _ x -> f x) seq
let find p seq = find_mapi (fun _ x -> if p x then Some x else None) seq
let find_index p seq = find_mapi (fun i x -> if p x then Some i else None) seq

(* Consumers of two sequences. When the first has ended, the second is not queried. *)

let rec fold_left2 f acc first second =
  match first () with
  | Cons (x, first) -> (
    match second () with
    | Cons (y, second) -> fold_left2 f (f acc x y) first second
    | Nil -> acc)
  | Nil -> acc

let iter2 f first second = fold_left2 (fun () x y -> f x y) () first second

let rec exists2 p first second =
  match first () with
  | Cons (x, first) -> (
    match second () with
    | Cons (y, second) -> p x y || exists2 p first second
    | Nil -> false)
  | Nil -> false

let for_all2 p first second = not (exists2 (fun x y -> not (p x y)) first second)

let rec compare cmp first second =
  let first_node = first () in
  match (first_node, second ()) with
  | Cons (x, first), Cons (y, second) ->
    let order = cmp x y in
    if order = 0 then compare cmp first second else order
  | Cons _, Nil -> 1
  | Nil, Cons _ -> -1
  | Nil, Nil -> 0

let equal eq first second = compare (fun x y -> if eq x y then 0 else 1) first second = 0

(* Producers *)

let empty () = Nil
let cons x rest () = Cons (x, rest)
let return x () = Cons (x, empty)
let singleton = return

let rec tabulate f i n () = if i < n then Cons (f i, tabulate f (i + 1) n) else Nil
let init n f = if n < 0 then invalid_arg "Seq.init" else tabulate f 0 n

let rec unfold step state () =
  match step state with
  | Some (x, next) -> Cons (x, unfold step next)
  | None -> Nil

let rec repeat x () = Cons (x, repeat x)
let rec forever f () = Cons (f (), forever f)
let rec ints i () = Cons (i, ints (i + 1))

let rec iterate_after f previous () =
  let x = f previous in
  Cons (x, iterate_after f x)

let iterate f x () = Cons (x, iterate_after f x)

let rec append first second () =
  match first () with
  | Cons (x, rest) -> Cons (x, append rest second)
  | Nil -> second ()

let rec repeat_whole seq () = append seq (repeat_whole seq) ()

let cycle seq () =
  match seq () with
  | Cons (x, rest) -> Cons (x, append rest (repeat_whole seq))
  | Nil -> Nil

(* Transformers *)

let rec map f seq () =
  match seq () with
  | Cons (x, rest) -> Cons (f x, map f rest)
  | Nil -> Nil

let rec map_from f i seq () =
  match seq () with
  | Cons (x, rest) -> Cons (f i x, map_from f (i + 1) rest)
  | Nil -> Nil

let mapi f seq = map_from f 0 seq

let rec filter p seq () =
  match seq () with
  | Cons (x, rest) when p x -> Cons (x, filter p rest)
  | Cons (_, rest) -> filter p rest ()
  | Nil -> Nil

let rec filter_from p i seq () =
  match seq () with
  | Cons (x, rest) when p i x -> Cons (x, filter_from p (i + 1) rest)
  | Cons (_, rest) -> filter_from p (i + 1) rest ()
  | Nil -> Nil

let filteri p seq = filter_from p 0 seq

let rec filter_map f seq () =
  match seq () with
  | Cons (x, rest) -> (
    match f x with
    | Some y -> Cons (y, filter_map f rest)
    | None -> filter_map f rest ())
  | Nil -> Nil

let rec scan_after f acc seq () =
  match seq () with
  | Cons (x, rest) ->
    let acc = f acc x in
    Cons (acc, scan_after f acc rest)
  | Nil -> Nil

let scan f acc seq () = Cons (acc, scan_after f acc seq)

let rec prefix n seq () =
  if n = 0 then Nil
  else
    match seq () with
    | Cons (x, rest) -> Cons (x, prefix (n - 1) rest)
    | Nil -> Nil

let take n seq = if n < 0 then invalid_arg "Seq.take" else prefix n seq

let rec skip n seq () =
  match seq () with
  | Cons (_, rest) when n > 0 -> skip (n - 1) rest ()
  | node -> node

let drop n seq = if n < 0 then invalid_arg "Seq.drop" else if n = 0 then seq else skip n seq

let rec take_while p seq () =
  match seq () with
  | Cons (x, rest) when p x -> Cons (x, take_while p rest)
  | _ -> Nil

let rec drop_while p seq () =
  match seq () with
  | Cons (x, rest) when p x -> drop_while p rest ()
  | node -> node

let rec group eq seq () =
  match seq () with
  | Cons (leader, rest) ->
    let belongs x = eq leader x in
    Cons (cons leader (take_while belongs rest), group eq (drop_while belongs rest))
  | Nil -> Nil

(* Wraps every suffix of a sequence, the whole included. *)
let rec wrap_suffixes wrap seq =
  wrap (fun () ->
      match seq () with
      | Cons (x, rest) -> Cons (x, wrap_suffixes wrap rest)
      | Nil -> Nil)

let remember_node seq =
  let node = lazy (seq ()) in
  fun () -> Lazy.force node

let memoize seq = wrap_suffixes remember_node seq

exception Forced_twice

let allow_one_query seq =
  let queried = Atomic.make false in
  fun () -> if Atomic.exchange queried true then raise Forced_twice else seq ()

let once seq = wrap_suffixes allow_one_query seq

let rec transpose rows () =
  let nonempty_rows = filter_map uncons rows in
  if is_empty nonempty_rows then Nil
  else Cons (map fst nonempty_rows, transpose (map snd nonempty_rows))

(* Combining *)

(* [pending], then the sequences that [f] makes of [inputs]. *)
let rec splice f pending inputs () =
  match pending () with
  | Cons (y, pending) -> Cons (y, splice f pending inputs)
  | Nil -> flat_map f inputs ()

and flat_map f inputs () =
  match inputs () with
  | Cons (x, inputs) -> splice f (f x) inputs ()
  | Nil -> Nil

let concat_map = flat_map
let concat seqs = flat_map (fun seq -> seq) seqs

let rec map2 f first second () =
  match first () with
  | Cons (x, first) -> (
    match second () with
    | Cons (y, second) -> Cons (f x y, map2 f first second)
    | Nil -> Nil)
  | Nil -> Nil

let zip first second = map2 (fun x y -> (x, y)) first second

let rec interleave first second () =
  match first () with
  | Cons (x, rest) -> Cons (x, interleave second rest)
  | Nil -> second ()

(* The node that loses a comparison is kept, so no suffix is queried twice. *)
let rec merge_nodes cmp first second =
  match (first, second) with
  | Cons (x, more_first), Cons (y, more_second) ->
    if cmp x y <= 0 then Cons (x, fun () -> merge_nodes cmp (more_first ()) second)
    else Cons (y, fun () -> merge_nodes cmp first (more_second ()))
  | Nil, node | node, Nil -> node

let sorted_merge cmp first second () =
  let first_node = first () in
  merge_nodes cmp first_node (second ())

let rec reverse_onto reversed = function
  | x :: rest -> reverse_onto (x :: reversed) rest
  | [] -> reversed

(* Walks the antidiagonals of a matrix, each from its newest row to its oldest. [waiting] holds
   the rows yet to give an element to this diagonal, and [served] those that have, in reverse. *)
let rec diagonal unopened waiting served () =
  match waiting with
  | row :: waiting -> (
    match row () with
    | Cons (x, row) -> Cons (x, diagonal unopened waiting (row :: served))
    | Nil -> diagonal unopened waiting served ())
  | [] -> (
    match (unopened (), reverse_onto [] served) with
    | Cons (row, unopened), open_rows -> diagonal unopened (row :: open_rows) [] ()
    | Nil, [] -> Nil
    | Nil, open_rows -> diagonal empty open_rows [] ())

let map_product f first second = diagonal (map (fun x -> map (f x) second) first) [] []
let product first second = map_product (fun x y -> (x, y)) first second

(* Splitting *)

let unzip pairs = (map fst pairs, map snd pairs)
let split = unzip

let partition_map f seq =
  let mapped = map f seq in
  (filter_map Either.find_left mapped, filter_map Either.find_right mapped)

let partition p seq = (filter p seq, filter (fun x -> not (p x)) seq)

(* Dispensers *)

let rec of_dispenser next () =
  match next () with
  | Some x -> Cons (x, of_dispenser next)
  | None -> Nil

let to_dispenser seq =
  let remaining = ref seq in
  fun () ->
    match !remaining () with
    | Cons (x, rest) ->
      remaining := rest;
      Some x
    | Nil -> None
