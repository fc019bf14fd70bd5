(* An immutable array is laid out like an array, so each function here is [Array]'s. *)

type +'a t = 'a iarray

external length : 'a iarray -> int = "%array_length"
external get : 'a iarray -> int -> 'a = "%array_safe_get"
external unsafe_get : 'a iarray -> int -> 'a = "%array_unsafe_get"
external freeze : 'a array -> 'a iarray = "%identity"
external view : 'a iarray -> 'a array = "%identity"
external view_all : 'a iarray list -> 'a array list = "%identity"

let init n f = freeze (Array.init n f)
let append a b = freeze (Array.append (view a) (view b))
let concat arrays = freeze (Array.concat (view_all arrays))

let sub a ~pos ~len =
  Stdlib__Range.check "Iarray.sub" ~length:(length a) pos len;
  freeze (Array.sub (view a) pos len)

let to_list a = Array.to_list (view a)
let of_list list = freeze (Array.of_list list)
let to_array a = Array.copy (view a)
let of_array a = freeze (Array.copy a)
let equal eq a b = Array.equal eq (view a) (view b)

let compare cmp a b =
  if length a = length b then Array.compare cmp (view a) (view b) else length a - length b

let iter f a = Array.iter f (view a)
let iteri f a = Array.iteri f (view a)
let map f a = freeze (Array.map f (view a))
let mapi f a = freeze (Array.mapi f (view a))
let fold_left f acc a = Array.fold_left f acc (view a)
let fold_right f a acc = Array.fold_right f (view a) acc

let fold_left_map f acc a =
  let acc, mapped = Array.fold_left_map f acc (view a) in
  (acc, freeze mapped)

let[@inline] check_lengths message a b = if length a <> length b then invalid_arg message

let iter2 f a b =
  check_lengths "Iarray.iter2: arrays must have the same length" a b;
  Array.iter2 f (view a) (view b)

let map2 f a b =
  check_lengths "Iarray.map2: arrays must have the same length" a b;
  freeze (Array.map2 f (view a) (view b))

let for_all2 p a b =
  check_lengths "Iarray.for_all2" a b;
  Array.for_all2 p (view a) (view b)

let exists2 p a b =
  check_lengths "Iarray.exists2" a b;
  Array.exists2 p (view a) (view b)

let combine a b =
  check_lengths "Iarray.combine" a b;
  freeze (Array.combine (view a) (view b))

let for_all p a = Array.for_all p (view a)
let exists p a = Array.exists p (view a)
let mem x a = Array.mem x (view a)
let memq x a = Array.memq x (view a)
let find_opt p a = Array.find_opt p (view a)
let find_index p a = Array.find_index p (view a)
let find_map f a = Array.find_map f (view a)
let find_mapi f a = Array.find_mapi f (view a)
let split pairs = (map fst pairs, map snd pairs)

let[@inline] sorted_copy sort cmp a =
  let copy = to_array a in
  sort cmp copy;
  freeze copy

let sort cmp a = sorted_copy Array.sort cmp a
let stable_sort cmp a = sorted_copy Array.stable_sort cmp a
let fast_sort = stable_sort
let to_seq a = Array.to_seq (view a)
let to_seqi a = Array.to_seqi (view a)
let of_seq seq = freeze (Array.of_seq seq)
