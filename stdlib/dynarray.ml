module Slots = Stdlib__Slots

(* The slots from [length] on are vacant. *)
type 'a t = { mutable length : int; mutable slots : 'a Slots.t }

external max_array_length : unit -> int = "%max_wosize"
external freeze : 'a array -> 'a iarray = "%identity"

(* Errors, all kept off the common path. *)

let fail name parts = invalid_arg (String.concat "" ("Dynarray." :: name :: ": " :: parts))
let number = string_of_int

let[@inline never] negative name what n =
  fail name [ "negative "; what; " "; number n; " requested" ]

let[@inline never] bad_index name a i =
  let range = if a.length = 0 then "empty dynarray" else "0.." ^ number (a.length - 1) in
  fail name [ "index "; number i; " out of bounds ("; range; ")" ]

let[@inline never] missing i length =
  invalid_arg
    ("Invalid dynarray (unsynchronized concurrent length change): missing element at position "
   ^ number i ^ " < length " ^ number length)

let[@inline never] length_changed name before after =
  fail name
    [ "a length change from "; number before; " to "; number after; " occurred during iteration" ]

let[@inline] check_unchanged name a length =
  if a.length <> length then length_changed name length a.length

(* The element at [i] of an array that was seen to have [length] elements. *)
let[@inline] read slots ~length i =
  let slot = Slots.get slots i in
  if Slots.is_vacant slot then missing i length else Slots.element slot

(* Access *)

let create () = { length = 0; slots = Slots.make 0 }
let length a = a.length
let is_empty a = a.length = 0
let capacity a = Slots.length a.slots

let[@inline] get a i =
  let length = a.length in
  let slot = Slots.get a.slots i in
  if i >= length then bad_index "get" a i
  else if Slots.is_vacant slot then missing i length
  else Slots.element slot

let[@inline] set a i x = if i < a.length then Slots.set a.slots i x else bad_index "set" a i
let get_last a = if is_empty a then fail "get_last" [ "empty array" ] else get a (a.length - 1)
let find_last a = if is_empty a then None else Some (get a (a.length - 1))

let[@inline] tabulate length f =
  let slots = Slots.make length in
  for i = 0 to length - 1 do
    Slots.unsafe_set slots i (f i)
  done;
  { length; slots }

let init n f = if n < 0 then negative "init" "length" n else tabulate n f
let make n x = if n < 0 then negative "make" "length" n else tabulate n (fun _ -> x)
let copy { length; slots } = { length; slots = Slots.resize slots ~keep:length length }

(* Capacity *)

let set_capacity a n =
  if n < 0 then negative "set_capacity" "capacity" n;
  if n <> capacity a then begin
    a.length <- Int.min a.length n;
    a.slots <- Slots.resize a.slots ~keep:a.length n
  end

let[@inline never] grow a needed =
  let limit = max_array_length () and current = capacity a in
  if needed > limit then
    fail "ensure_capacity"
      [ "cannot grow to requested length "; number needed; " (max_array_length is "; number limit;
        ")" ];
  let increased = if current <= 512 then 2 * current else current + (current / 2) in
  set_capacity a (Int.max needed (Int.min limit (Int.max 8 increased)))

let ensure_capacity a n =
  if n < 0 then negative "ensure_capacity" "capacity" n else if n > capacity a then grow a n

let ensure_extra_capacity a n = ensure_capacity a (a.length + n)
let fit_capacity a = set_capacity a a.length
let reset a = set_capacity a 0

(* Adding *)

let[@inline] add_last a x =
  let length = a.length in
  if length >= capacity a then grow a (length + 1);
  Slots.set a.slots length x;
  a.length <- length + 1

let[@inline] append_iter a iter source = iter (fun x -> add_last a x) source
let append_list a list = append_iter a List.iter list
let append_seq a seq = append_iter a Seq.iter seq

let append_array a array =
  ensure_extra_capacity a (Array.length array);
  append_iter a Array.iter array

let[@inline never] bad_region side pos len length =
  fail "blit"
    [ "invalid "; side; " region ("; number pos; ".."; number (pos + len); ") in "; side;
      " dynarray of length "; number length ]

let blit ~src ~src_pos ~dst ~dst_pos ~len =
  if len < 0 then fail "blit" [ "invalid blit length ("; number len; ")" ];
  if not (Stdlib__Range.is_inside ~length:src.length src_pos len) then
    bad_region "source" src_pos len src.length;
  if dst_pos < 0 || dst_pos > dst.length then bad_region "target" dst_pos len dst.length;
  ensure_capacity dst (dst_pos + len);
  Slots.blit src.slots src_pos dst.slots dst_pos len;
  dst.length <- Int.max dst.length (dst_pos + len)

let append a other =
  let len = other.length in
  blit ~src:other ~src_pos:0 ~dst:a ~dst_pos:a.length ~len;
  check_unchanged "append" other len

(* Removing *)

let[@inline] pop_last_opt a =
  let { length; slots } = a in
  if length = 0 then None
  else begin
    let x = read slots ~length (length - 1) in
    a.length <- length - 1;
    Slots.unsafe_vacate slots (length - 1);
    Some x
  end

let pop_last a = match pop_last_opt a with Some x -> x | None -> raise Not_found
let remove_last a = ignore (pop_last_opt a)

let truncate a n =
  if n < 0 then negative "truncate" "length" n;
  let length = a.length in
  if n < length then begin
    a.length <- n;
    Slots.vacate_range a.slots n (length - n)
  end

let clear a = truncate a 0

(* Traversal *)

(* Runs [body] on the length and a reader of the elements, which must not change in number. *)
let[@inline] traverse name a body =
  let { length; slots } = a in
  let result = body length (fun i -> read slots ~length i) in
  check_unchanged name a length;
  result

let[@inline] fold_indexed name f init a =
  traverse name a (fun length at ->
      let acc = ref init in
      for i = 0 to length - 1 do
        acc := f !acc i (at i)
      done;
      !acc)

let iter f a = fold_indexed "iter" (fun () _ x -> f x) () a
let iteri f a = fold_indexed "iteri" (fun () i x -> f i x) () a
let fold_left f acc a = fold_indexed "fold_left" (fun acc _ x -> f acc x) acc a
let map f a = traverse "map" a (fun length at -> tabulate length (fun i -> f (at i)))
let mapi f a = traverse "mapi" a (fun length at -> tabulate length (fun i -> f i (at i)))

let fold_right f a init =
  traverse "fold_right" a (fun length at ->
      let acc = ref init in
      for i = length - 1 downto 0 do
        acc := f (at i) !acc
      done;
      !acc)

let[@inline] select name f a =
  let selected = create () in
  fold_indexed name (fun () _ x -> Option.iter (fun y -> add_last selected y) (f x)) () a;
  selected

let filter_map f a = select "filter_map" f a
let filter p a = select "filter" (fun x -> if p x then Some x else None) a

(* Searching *)

let[@inline] search name f a =
  traverse name a (fun length at ->
      let rec from i =
        if i = length then None
        else match f i (at i) with None -> from (i + 1) | found -> found
      in
      from 0)

let[@inline] any name p a =
  Option.is_some (search name (fun i x -> if p i x then Some () else None) a)

let exists p a = any "exists" (fun _ x -> p x) a
let for_all p a = not (any "for_all" (fun _ x -> not (p x)) a)
let mem wanted a = any "mem" (fun _ x -> Stdlib.compare x wanted = 0) a
let memq wanted a = any "memq" (fun _ x -> x == wanted) a
let find_opt p a = search "find_opt" (fun _ x -> if p x then Some x else None) a
let find_index p a = search "find_index" (fun i x -> if p x then Some i else None) a
let find_map f a = search "find_map" (fun _ x -> f x) a
let find_mapi f a = search "find_mapi" f a

let[@inline] any_pair name p a b =
  if a.length <> b.length then
    fail name [ "array length mismatch: "; number a.length; " <> "; number b.length ];
  traverse name b (fun _ at -> any name (fun i x -> p x (at i)) a)

let exists2 p a b = any_pair "exists2" p a b
let for_all2 p a b = not (any_pair "for_all2" (fun x y -> not (p x y)) a b)
let equal eq a b = a.length = b.length && not (any_pair "equal" (fun x y -> not (eq x y)) a b)

let compare cmp a b =
  let order = ref (a.length - b.length) in
  let differ x y =
    order := cmp x y;
    !order <> 0
  in
  if !order = 0 then ignore (any_pair "compare" differ a b);
  !order

(* Conversion *)

let of_array array = tabulate (Array.length array) (fun i -> Array.unsafe_get array i)
let to_array a = traverse "to_array" a Array.init
let to_list a = traverse "to_list" a List.init

let of_list list =
  let a = { length = 0; slots = Slots.make (List.length list) } in
  append_list a list;
  a

let of_seq seq =
  let a = create () in
  append_seq a seq;
  a

let checked_seq name a ~first ~step =
  let length = a.length in
  let rec from i () =
    check_unchanged name a length;
    if i < 0 || i >= length then Seq.Nil else Seq.Cons (get a i, from (i + step))
  in
  from first

let to_seq a = checked_seq "to_seq" a ~first:0 ~step:1
let to_seq_rev a = checked_seq "to_seq_rev" a ~first:(a.length - 1) ~step:(-1)

let to_seq_reentrant a =
  let rec from i () = if i < a.length then Seq.Cons (get a i, from (i + 1)) else Seq.Nil in
  from 0

let to_seq_rev_reentrant a =
  let rec below bound () =
    let i = Int.min bound a.length - 1 in
    if i < 0 then Seq.Nil else Seq.Cons (get a i, below i)
  in
  below a.length

let unsafe_to_iarray ~capacity fill =
  let a = create () in
  set_capacity a capacity;
  fill a;
  let elements = to_array a in
  reset a;
  freeze elements
