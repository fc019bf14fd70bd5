(* Bottom-up heapsort (Wegener) on a ternary max-heap. Programs can see where equal elements end
   up, and this is the method that puts them where OCaml does. *)

external length : 'a array -> int = "%array_length"
external get : 'a array -> int -> 'a = "%array_unsafe_get"
external set : 'a array -> int -> 'a -> unit = "%array_unsafe_set"

let[@inline] first_child i = (3 * i) + 1
let[@inline] parent i = (i - 1) / 3
let[@inline] larger cmp a i j = if cmp (get a i) (get a j) < 0 then j else i

(* The largest of the siblings from [first] on, in a heap of [size] elements. *)
let[@inline] largest_sibling cmp a size first =
  if first + 1 >= size then first
  else
    let best = larger cmp a first (first + 1) in
    if first + 2 < size then larger cmp a best (first + 2) else best

let rec sift_down cmp a size hole x =
  let first = first_child hole in
  if first >= size then set a hole x
  else
    let child = largest_sibling cmp a size first in
    if cmp (get a child) x > 0 then begin
      set a hole (get a child);
      sift_down cmp a size child x
    end
    else set a hole x

(* Moves the hole all the way down, promoting the largest child at each level. *)
let rec sink_hole cmp a size hole =
  let first = first_child hole in
  if first >= size then hole
  else begin
    let child = largest_sibling cmp a size first in
    set a hole (get a child);
    sink_hole cmp a size child
  end

let rec sift_up cmp a hole x =
  if hole > 0 && cmp (get a (parent hole)) x < 0 then begin
    set a hole (get a (parent hole));
    sift_up cmp a (parent hole) x
  end
  else set a hole x

let sort cmp a =
  let n = length a in
  if n > 1 then begin
    for i = parent (n - 1) downto 0 do
      sift_down cmp a n i (get a i)
    done;
    for size = n - 1 downto 1 do
      let displaced = get a size in
      set a size (get a 0);
      sift_up cmp a (sink_hole cmp a size 0) displaced
    done
  end
