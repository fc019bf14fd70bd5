(* Sorting and priority queues, including where they leave equal elements. *)

(* Results are folded into a checksum, so that long runs compare in a few lines. *)
let checksum = ref 0
let note n = checksum := ((!checksum * 31) + n + 7) land 0xFFFF_FFFF_FFFF
let note_bool b = note (Bool.to_int b)

let report name =
  Printf.printf "%s %x\n" name !checksum;
  checksum := 0

let state = ref 1

let random bound =
  state := ((!state * 25214903917) + 11) land 0xFFFF_FFFF_FFFF;
  (!state lsr 17) mod bound

let by_key (a, _) (b, _) = a - b
let note_item (key, tag) = note key; note tag
let random_items count = List.init count (fun tag -> (random (1 + (count / 3)), tag))
let sizes = List.init 70 Fun.id @ [ 255; 256; 257; 1000; 5000 ]

let () =
  List.iter
    (fun count ->
      let items = random_items count in
      let sorted = List.stable_sort by_key items in
      assert (sorted = List.sort compare items);
      assert (Iarray.(to_list (stable_sort by_key (of_list items))) = sorted);
      let floats = List.map (fun (key, _) -> float key) items in
      let array = Float.Array.of_list floats in
      Float.Array.stable_sort compare array;
      assert (Float.Array.to_list array = List.sort compare floats);
      List.iter note_item (List.sort_uniq by_key items);
      List.iter note_item (List.sort (fun (a, _) (b, _) -> if a < b then -1 else 1) items);
      List.iter note_item (List.merge by_key sorted (List.sort by_key (random_items count))))
    sizes;
  report "stable"

let () =
  List.iter
    (fun count ->
      let array = Array.of_list (random_items count) in
      Array.sort (fun a b -> note_item a; note_item b; by_key a b) array;
      Array.iter note_item array;
      let floats = Float.Array.init count (fun _ -> float (random 100) /. 8.) in
      Float.Array.sort (fun a b -> truncate a - truncate b) floats;
      Float.Array.iter (fun x -> note (truncate (8. *. x))) floats;
      Iarray.iter note_item (Iarray.sort by_key (Iarray.of_list (random_items count)));
      Array.shuffle ~rand:random array;
      Array.iter note_item array)
    sizes;
  report "unstable"

module Item = struct
  type t = int * int

  let compare = by_key
end

module Min = Pqueue.MakeMin (Item)
module Max = Pqueue.MakeMax (Item)

let () =
  List.iter
    (fun count ->
      let items = random_items count in
      let low = Min.of_list items and high = Max.of_iter List.iter items in
      Min.add_iter low List.iter (random_items 9);
      Max.add_iter high List.iter (random_items 9);
      Min.iter_unordered note_item low;
      Seq.iter note_item (Seq.of_dispenser (fun () -> Min.pop_min low));
      Seq.iter note_item (Seq.of_dispenser (fun () -> Max.pop_max high)))
    sizes;
  report "priority queues"
