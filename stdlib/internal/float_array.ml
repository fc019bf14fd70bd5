(* A [floatarray] is laid out like a [float array], so each function here is [Array]'s. *)

module Range = Stdlib__Range

type t = floatarray

include Array.Floatarray

external view : t -> float array = "%identity"
external wrap : float array -> t = "%identity"
external view_all : t list -> float array list = "%identity"
external wrap_rows : float array array -> t array = "%identity"

let make n x = wrap (Array.make n x)

let init n f =
  if n < 0 then invalid_arg "Float.Array.init";
  let a = create n in
  for i = 0 to n - 1 do
    unsafe_set a i (f i)
  done;
  a

let make_matrix rows columns x =
  if columns < 0 then invalid_arg "Float.Array.make_matrix";
  wrap_rows (Array.make_matrix rows columns x)

let init_matrix rows columns f =
  if columns < 0 then invalid_arg "Float.Array.init_matrix";
  wrap_rows (Array.init_matrix rows columns f)

let append a b = wrap (Array.append (view a) (view b))
let concat arrays = wrap (Array.concat (view_all arrays))
let copy a = wrap (Array.copy (view a))

let sub a pos len =
  Range.check "Float.Array.sub" ~length:(length a) pos len;
  wrap (Array.sub (view a) pos len)

let fill a pos len x =
  Range.check "Float.Array.fill" ~length:(length a) pos len;
  Array.fill (view a) pos len x

let blit src src_pos dst dst_pos len =
  Range.check "Float.array.blit" ~length:(length src) src_pos len;
  Range.check "Float.array.blit" ~length:(length dst) dst_pos len;
  Array.blit (view src) src_pos (view dst) dst_pos len

let to_list a = Array.to_list (view a)
let of_list list = wrap (Array.of_list list)
let equal eq a b = Array.equal eq (view a) (view b)
let compare cmp a b = Array.compare cmp (view a) (view b)
let iter f a = Array.iter f (view a)
let iteri f a = Array.iteri f (view a)
let map f a = init (length a) (fun i -> f (unsafe_get a i))
let mapi f a = init (length a) (fun i -> f i (unsafe_get a i))
let map_inplace f a = Array.map_inplace f (view a)
let mapi_inplace f a = Array.mapi_inplace f (view a)
let fold_left f acc a = Array.fold_left f acc (view a)
let fold_right f a acc = Array.fold_right f (view a) acc

let iter2 f a b =
  if length a <> length b then invalid_arg "Float.Array.iter2: arrays must have the same length";
  Array.iter2 f (view a) (view b)

let map2 f a b =
  if length a <> length b then invalid_arg "Float.Array.map2: arrays must have the same length";
  mapi (fun i x -> f x (unsafe_get b i)) a

let for_all p a = Array.for_all p (view a)
let exists p a = Array.exists p (view a)
let mem (wanted : float) a = exists (fun x -> Stdlib.compare x wanted = 0) a
let mem_ieee (wanted : float) a = exists (fun x -> x = wanted) a
let find_opt p a = Array.find_opt p (view a)
let find_index p a = Array.find_index p (view a)
let find_map f a = Array.find_map f (view a)
let find_mapi f a = Array.find_mapi f (view a)
let sort cmp a = Array.sort cmp (view a)
let stable_sort cmp a = Array.stable_sort cmp (view a)
let fast_sort = stable_sort

(* A wild index fails as an access would; one that is only past the bound is accepted. *)
let shuffle ~rand a =
  for last = length a - 1 downto 1 do
    let chosen = rand (last + 1) in
    let x = get a chosen in
    unsafe_set a chosen (unsafe_get a last);
    unsafe_set a last x
  done

let to_seq a = Array.to_seq (view a)
let to_seqi a = Array.to_seqi (view a)
let of_seq seq = wrap (Array.of_seq seq)
let map_to_array f a = Array.map f (view a)
let map_from_array f a = wrap (Array.map f a)
