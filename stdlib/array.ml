module Range = Stdlib__Range

type 'a t = 'a array

external length : 'a array -> int = "%array_length"
external get : 'a array -> int -> 'a = "%array_safe_get"
external set : 'a array -> int -> 'a -> unit = "%array_safe_set"
external unsafe_get : 'a array -> int -> 'a = "%array_unsafe_get"
external unsafe_set : 'a array -> int -> 'a -> unit = "%array_unsafe_set"
external make : int -> 'a -> 'a array = "caml_array_make"
external create_float : int -> float array = "caml_array_create_float"
external append : 'a array -> 'a array -> 'a array = "caml_array_append"
external concat : 'a array list -> 'a array = "caml_array_concat"
external unsafe_sub : 'a array -> int -> int -> 'a array = "caml_array_sub"
external unsafe_fill : 'a array -> int -> int -> 'a -> unit = "caml_array_fill"
external unsafe_blit : 'a array -> int -> 'a array -> int -> int -> unit = "caml_array_blit"

module Floatarray = struct
  external create : int -> floatarray = "caml_floatarray_create"
  external length : floatarray -> int = "%floatarray_length"
  external get : floatarray -> int -> float = "%floatarray_safe_get"
  external set : floatarray -> int -> float -> unit = "%floatarray_safe_set"
  external unsafe_get : floatarray -> int -> float = "%floatarray_unsafe_get"
  external unsafe_set : floatarray -> int -> float -> unit = "%floatarray_unsafe_set"
end

(* Creation and copying *)

(* The first element decides whether the array holds unboxed floats. *)
let[@inline] tabulate n f =
  if n = 0 then [||]
  else begin
    let a = make n (f 0) in
    for i = 1 to n - 1 do
      unsafe_set a i (f i)
    done;
    a
  end

let init n f = if n < 0 then invalid_arg "Array.init" else tabulate n f

let[@inline] tabulate_rows count make_row =
  let rows = make count [||] in
  for i = 0 to count - 1 do
    unsafe_set rows i (make_row i)
  done;
  rows

let make_matrix rows columns x =
  if columns < 0 then invalid_arg "Array.make_matrix";
  tabulate_rows rows (fun _ -> make columns x)

let init_matrix rows columns f =
  if columns < 0 then invalid_arg "Array.init_matrix";
  tabulate_rows rows (fun i -> tabulate columns (fun j -> f i j))

let sub a pos len =
  Range.check "Array.sub" ~length:(length a) pos len;
  unsafe_sub a pos len

let copy a = unsafe_sub a 0 (length a)

let fill a pos len x =
  Range.check "Array.fill" ~length:(length a) pos len;
  unsafe_fill a pos len x

let blit src src_pos dst dst_pos len =
  Range.check "Array.blit" ~length:(length src) src_pos len;
  Range.check "Array.blit" ~length:(length dst) dst_pos len;
  unsafe_blit src src_pos dst dst_pos len

(* Traversal *)

let[@inline] iteri f a =
  for i = 0 to length a - 1 do
    f i (unsafe_get a i)
  done

let iter f a = iteri (fun _ x -> f x) a
let map f a = tabulate (length a) (fun i -> f (unsafe_get a i))
let mapi f a = tabulate (length a) (fun i -> f i (unsafe_get a i))
let map_inplace f a = iteri (fun i x -> unsafe_set a i (f x)) a
let mapi_inplace f a = iteri (fun i x -> unsafe_set a i (f i x)) a

let fold_left f init a =
  let acc = ref init in
  for i = 0 to length a - 1 do
    acc := f !acc (unsafe_get a i)
  done;
  !acc

let fold_right f a init =
  let acc = ref init in
  for i = length a - 1 downto 0 do
    acc := f (unsafe_get a i) !acc
  done;
  !acc

let fold_left_map f init a =
  let acc = ref init in
  let step x =
    let next, y = f !acc x in
    acc := next;
    y
  in
  let mapped = map step a in
  (!acc, mapped)

(* Searching *)

(* The first index below [n] that satisfies [p], or [n]. *)
let[@inline] first_index n p =
  let i = ref 0 in
  while !i < n && not (p !i) do
    incr i
  done;
  !i

let[@inline] some_index n p = first_index n p < n
let[@inline] every_index n p = first_index n (fun i -> not (p i)) = n
let exists p a = some_index (length a) (fun i -> p (unsafe_get a i))
let for_all p a = every_index (length a) (fun i -> p (unsafe_get a i))
let[@inline] mem wanted a = exists (fun x -> Stdlib.compare x wanted = 0) a
let[@inline] memq wanted a = exists (fun x -> x == wanted) a

let rec find_map_from f a i =
  if i >= length a then None
  else
    match f i (unsafe_get a i) with
    | None -> find_map_from f a (i + 1)
    | found -> found

let find_mapi f a = find_map_from f a 0
let find_map f a = find_mapi (fun _ x -> f x) a
let find_opt p a = find_mapi (fun _ x -> if p x then Some x else None) a
let find_index p a = find_mapi (fun i x -> if p x then Some i else None) a

(* Two arrays *)

let[@inline] common_length message a b =
  if length a = length b then length a else invalid_arg message

let[@inline] at_both f a b i = f (unsafe_get a i) (unsafe_get b i)

let iter2 f a b =
  for i = 0 to common_length "Array.iter2: arrays must have the same length" a b - 1 do
    at_both f a b i
  done

let map2 f a b =
  let n = common_length "Array.map2: arrays must have the same length" a b in
  tabulate n (fun i -> at_both f a b i)

let for_all2 p a b = every_index (common_length "Array.for_all2" a b) (fun i -> at_both p a b i)
let exists2 p a b = some_index (common_length "Array.exists2" a b) (fun i -> at_both p a b i)
let equal eq a b = length a = length b && for_all2 eq a b

let compare cmp a b =
  let order = ref (Stdlib.compare (length a) (length b)) and i = ref 0 in
  while !order = 0 && !i < length a do
    order := at_both cmp a b !i;
    incr i
  done;
  !order

let split pairs = (map fst pairs, map snd pairs)

let combine a b =
  tabulate (common_length "Array.combine" a b) (fun i -> (unsafe_get a i, unsafe_get b i))

(* Reordering *)

let sort = Stdlib__Heap_sort.sort
let stable_sort = Stdlib__Merge_sort.sort
let fast_sort = stable_sort

let[@inline never] bad_random_index bound index =
  invalid_arg
    ("Array.shuffle: 'rand " ^ string_of_int bound ^ "' returned " ^ string_of_int index
   ^ ", out of expected range [0; " ^ string_of_int (bound - 1) ^ "]")

let shuffle ~rand a =
  for remaining = length a downto 2 do
    let chosen = rand remaining in
    if chosen < 0 || chosen >= remaining then bad_random_index remaining chosen;
    let last = unsafe_get a (remaining - 1) in
    unsafe_set a (remaining - 1) (unsafe_get a chosen);
    unsafe_set a chosen last
  done

(* Conversion *)

let to_list a = fold_right (fun x list -> x :: list) a []

let of_list = function
  | [] -> [||]
  | first :: rest as list ->
    let a = make (List.length list) first in
    List.iteri (fun i x -> unsafe_set a (i + 1) x) rest;
    a

let rec seq_from a i () =
  if i < length a then Seq.Cons (unsafe_get a i, seq_from a (i + 1)) else Seq.Nil

let to_seq a = seq_from a 0
let to_seqi a = Seq.init (length a) (fun i -> (i, unsafe_get a i))
let of_seq seq = of_list (List.of_seq seq)
