(* Top-down merging between the array and a copy, which swap roles at each level so that nothing
   is copied back. *)

external length : 'a array -> int = "%array_length"
external get : 'a array -> int -> 'a = "%array_unsafe_get"
external set : 'a array -> int -> 'a -> unit = "%array_unsafe_set"
external sub : 'a array -> int -> int -> 'a array = "caml_array_sub"

let longest_insertion_run = 5

let[@inline] insertion_sort cmp a start stop =
  for unsorted = start + 1 to stop - 1 do
    let x = get a unsorted in
    let hole = ref unsorted in
    while !hole > start && cmp (get a (!hole - 1)) x > 0 do
      set a !hole (get a (!hole - 1));
      decr hole
    done;
    set a !hole x
  done

let[@inline] copy_run src start stop dst dst_start =
  for i = start to stop - 1 do
    set dst (dst_start + i - start) (get src i)
  done

let[@inline] merge cmp src dst start middle stop =
  let rec step left x right y out =
    if cmp x y <= 0 then begin
      set dst out x;
      if left + 1 < middle then step (left + 1) (get src (left + 1)) right y (out + 1)
      else copy_run src right stop dst (out + 1)
    end
    else begin
      set dst out y;
      if right + 1 < stop then step left x (right + 1) (get src (right + 1)) (out + 1)
      else copy_run src left middle dst (out + 1)
    end
  in
  step start (get src start) middle (get src middle) start

(* On entry both arrays hold the same elements between [start] and [stop]. *)
let rec sort_range cmp a spare start stop =
  if stop - start <= longest_insertion_run then insertion_sort cmp a start stop
  else begin
    let middle = (start + stop) lsr 1 in
    sort_range cmp spare a middle stop;
    sort_range cmp spare a start middle;
    merge cmp spare a start middle stop
  end

let sort cmp a =
  let n = length a in
  let spare = if n <= longest_insertion_run then a else sub a 0 n in
  sort_range cmp a spare 0 n
