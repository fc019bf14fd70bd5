(* Functions that build a list do so front to back, by [@tail_mod_cons], in one pass. *)

type 'a t = 'a list = [] | ( :: ) of 'a * 'a list

let length list =
  let rec count n = function [] -> n | _ :: rest -> count (n + 1) rest in
  count 0 list

let rec compare_lengths xs ys =
  match (xs, ys) with
  | _ :: xs, _ :: ys -> compare_lengths xs ys
  | _ :: _, [] -> 1
  | [], _ :: _ -> -1
  | [], [] -> 0

let rec compare_length_with list n =
  match list with
  | _ :: rest -> if n > 0 then compare_length_with rest (n - 1) else 1
  | [] -> Stdlib.compare 0 n

let is_empty list = list == []
let cons x list = x :: list
let singleton x = [ x ]
let hd = function x :: _ -> x | [] -> failwith "hd"
let tl = function _ :: rest -> rest | [] -> failwith "tl"

let rec drop n list =
  match list with
  | _ :: rest when n > 0 -> drop (n - 1) rest
  | _ -> list

let[@inline] from_index list n = if n < 0 then invalid_arg "List.nth" else drop n list
let nth list n = match from_index list n with x :: _ -> x | [] -> failwith "nth"
let nth_opt list n = match from_index list n with x :: _ -> Some x | [] -> None

let rec rev_append list tail =
  match list with
  | x :: rest -> rev_append rest (x :: tail)
  | [] -> tail

let rev list = rev_append list []

let[@tail_mod_cons] rec tabulate f i n =
  if i >= n then []
  else
    let x = f i in
    x :: tabulate f (i + 1) n

let init n f = if n < 0 then invalid_arg "List.init" else tabulate f 0 n
let append = ( @ )

(* Traversal *)

let rec iter f = function
  | x :: rest ->
    f x;
    iter f rest
  | [] -> ()

let rec iter_from f i = function
  | x :: rest ->
    f i x;
    iter_from f (i + 1) rest
  | [] -> ()

let iteri f list = iter_from f 0 list

let rec fold_left f acc = function
  | x :: rest -> fold_left f (f acc x) rest
  | [] -> acc

let rec fold_right f list acc =
  match list with
  | x :: rest -> f x (fold_right f rest acc)
  | [] -> acc

let[@tail_mod_cons] rec map f = function
  | x :: rest ->
    let y = f x in
    y :: map f rest
  | [] -> []

let[@tail_mod_cons] rec map_from f i = function
  | x :: rest ->
    let y = f i x in
    y :: map_from f (i + 1) rest
  | [] -> []

let mapi f list = map_from f 0 list
let rev_map f list = fold_left (fun mapped x -> f x :: mapped) [] list

let[@tail_mod_cons] rec filter_map f = function
  | x :: rest -> (
    match f x with
    | Some y -> y :: filter_map f rest
    | None -> filter_map f rest)
  | [] -> []

(* [pending], then the lists that [f] makes of [inputs]. *)
let[@tail_mod_cons] rec splice f pending inputs =
  match (pending, inputs) with
  | y :: pending, _ -> y :: splice f pending inputs
  | [], x :: inputs -> splice f (f x) inputs
  | [], [] -> []

let concat_map f list = splice f [] list
let concat lists = concat_map (fun list -> list) lists
let flatten = concat

let fold_left_map f acc list =
  let rec step acc mapped = function
    | x :: rest ->
      let acc, y = f acc x in
      step acc (y :: mapped) rest
    | [] -> (acc, rev mapped)
  in
  step acc [] list

(* Two lists *)

let rec equal eq xs ys =
  match (xs, ys) with
  | x :: xs, y :: ys -> eq x y && equal eq xs ys
  | _ -> xs == ys

let rec compare cmp xs ys =
  match (xs, ys) with
  | x :: xs, y :: ys ->
    let order = cmp x y in
    if order = 0 then compare cmp xs ys else order
  | _ -> compare_lengths xs ys

(* The result of a lockstep traversal that has reached the end of at least one list. *)
let[@inline] if_both_ended name xs ys result =
  if is_empty xs && is_empty ys then result else invalid_arg name

let rec fold_lockstep name f acc xs ys =
  match (xs, ys) with
  | x :: xs, y :: ys -> fold_lockstep name f (f acc x y) xs ys
  | _ -> if_both_ended name xs ys acc

let fold_left2 f acc xs ys = fold_lockstep "List.fold_left2" f acc xs ys
let iter2 f xs ys = fold_lockstep "List.iter2" (fun () x y -> f x y) () xs ys
let rev_map2 f xs ys = fold_lockstep "List.rev_map2" (fun zs x y -> f x y :: zs) [] xs ys

(* As in OCaml, the end of one list is noticed a pair early at even positions. *)
let[@tail_mod_cons] rec map_lockstep name f ~is_even xs ys =
  match (xs, ys) with
  | x :: xs, y :: ys when (not is_even) || is_empty xs = is_empty ys ->
    let z = f x y in
    z :: map_lockstep name f ~is_even:(not is_even) xs ys
  | _ -> (if_both_ended [@tailcall false]) name xs ys []

let map2 f xs ys = map_lockstep "List.map2" f ~is_even:true xs ys
let combine xs ys = map_lockstep "List.combine" (fun x y -> (x, y)) ~is_even:true xs ys
let split pairs = (map fst pairs, map snd pairs)

let rec fold_right2 f xs ys acc =
  match (xs, ys) with
  | x :: xs, y :: ys -> f x y (fold_right2 f xs ys acc)
  | _ -> if_both_ended "List.fold_right2" xs ys acc

let rec for_all2 p xs ys =
  match (xs, ys) with
  | x :: xs, y :: ys -> p x y && for_all2 p xs ys
  | _ -> if_both_ended "List.for_all2" xs ys true

let rec exists2 p xs ys =
  match (xs, ys) with
  | x :: xs, y :: ys -> p x y || exists2 p xs ys
  | _ -> if_both_ended "List.exists2" xs ys false

(* Searching *)

let rec for_all p = function x :: rest -> p x && for_all p rest | [] -> true
let rec exists p = function x :: rest -> p x || exists p rest | [] -> false
let[@inline] mem wanted list = exists (fun x -> Stdlib.compare x wanted = 0) list
let[@inline] memq wanted list = exists (fun x -> x == wanted) list

let rec drop_while p = function
  | x :: rest when p x -> drop_while p rest
  | list -> list

(* The suffix that starts at the first element satisfying [p]. *)
let rec seek p = function
  | x :: rest as list -> if p x then list else seek p rest
  | [] -> []

let[@inline] find p list = match seek p list with x :: _ -> x | [] -> raise Not_found
let[@inline] find_opt p list = match seek p list with x :: _ -> Some x | [] -> None

let rec find_map_from f i = function
  | x :: rest -> (
    match f i x with
    | None -> find_map_from f (i + 1) rest
    | found -> found)
  | [] -> None

let find_mapi f list = find_map_from f 0 list
let find_map f list = find_mapi (fun _ x -> f x) list
let find_index p list = find_mapi (fun i x -> if p x then Some i else None) list

(* Selection *)

let[@tail_mod_cons] rec filter p = function
  | x :: rest when p x -> x :: filter p rest
  | _ :: rest -> filter p rest
  | [] -> []

let find_all = filter

let[@tail_mod_cons] rec filter_from p i = function
  | x :: rest when p i x -> x :: filter_from p (i + 1) rest
  | _ :: rest -> filter_from p (i + 1) rest
  | [] -> []

let filteri p list = filter_from p 0 list

let[@tail_mod_cons] rec take n = function
  | x :: rest when n > 0 -> x :: take (n - 1) rest
  | _ -> []

let[@tail_mod_cons] rec take_while p = function
  | x :: rest when p x -> x :: take_while p rest
  | _ -> []

let rec distribute f lefts rights = function
  | x :: rest -> (
    match f x with
    | Either.Left y -> distribute f (y :: lefts) rights rest
    | Either.Right z -> distribute f lefts (z :: rights) rest)
  | [] -> (rev lefts, rev rights)

let partition_map f list = distribute f [] [] list
let partition p list = partition_map (fun x -> if p x then Left x else Right x) list

(* Association lists *)

let[@inline] has_key wanted (key, _) = Stdlib.compare key wanted = 0
let[@inline] has_same_key wanted (key, _) = key == wanted
let[@inline] first_value = function (_, value) :: _ -> Some value | [] -> None
let[@inline] assoc key pairs = snd (find (fun pair -> has_key key pair) pairs)
let[@inline] assq key pairs = snd (find (fun pair -> has_same_key key pair) pairs)
let[@inline] assoc_opt key pairs = first_value (seek (fun pair -> has_key key pair) pairs)
let[@inline] assq_opt key pairs = first_value (seek (fun pair -> has_same_key key pair) pairs)
let[@inline] mem_assoc key pairs = exists (fun pair -> has_key key pair) pairs
let[@inline] mem_assq key pairs = exists (fun pair -> has_same_key key pair) pairs

let[@tail_mod_cons] rec remove_first p = function
  | x :: rest -> if p x then rest else x :: remove_first p rest
  | [] -> []

let[@inline] remove_assoc key pairs = remove_first (fun pair -> has_key key pair) pairs
let[@inline] remove_assq key pairs = remove_first (fun pair -> has_same_key key pair) pairs

(* Sorting *)

let[@tail_mod_cons] rec merge cmp xs ys =
  match (xs, ys) with
  | x :: more_xs, y :: more_ys ->
    if cmp x y <= 0 then x :: merge cmp more_xs ys else y :: merge cmp xs more_ys
  | [], rest | rest, [] -> rest

(* Merges two runs into one of the opposite direction. Where [is_repeat] holds of the order of two
   elements, only the earlier stays. *)
let rec merge_reversing cmp is_repeat ~ascending xs ys merged =
  match (xs, ys) with
  | x :: more_xs, y :: more_ys ->
    let order = cmp x y in
    let[@inline] continue xs ys z = merge_reversing cmp is_repeat ~ascending xs ys (z :: merged) in
    if is_repeat order then continue more_xs more_ys x
    else if if ascending then order > 0 else order <= 0 then continue more_xs ys x
    else continue xs more_ys y
  | [], rest | rest, [] -> rev_append rest merged

(* The first [n] elements as a run, and the others. Programs can see which pairs are compared, and
   these are the cuts that make them OCaml's. *)
let rec sort_prefix cmp is_repeat ~ascending n list =
  let[@inline] part n = function
    | x :: rest when n = 1 -> ([ x ], rest)
    | list -> sort_prefix cmp is_repeat ~ascending:(not ascending) n list
  in
  let half = if n = 3 then 2 else n lsr 1 in
  let left, list = part half list in
  let right, list = part (n - half) list in
  (merge_reversing cmp is_repeat ~ascending left right [], list)

let[@inline] sort_by cmp is_repeat list =
  let n = length list in
  if n < 2 then list else fst (sort_prefix cmp is_repeat ~ascending:true n list)

let stable_sort cmp list = sort_by cmp (fun _ -> false) list
let sort = stable_sort
let fast_sort = stable_sort
let sort_uniq cmp list = sort_by cmp (fun order -> order = 0) list

(* Sequences *)

let rec to_seq list () =
  match list with
  | x :: rest -> Seq.Cons (x, to_seq rest)
  | [] -> Seq.Nil

let[@tail_mod_cons] rec of_seq seq =
  match seq () with
  | Seq.Cons (x, rest) -> x :: of_seq rest
  | Seq.Nil -> []
