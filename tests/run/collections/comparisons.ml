(* Which pairs the sorts and the operations on two sets compare, and in what order. *)

let log = Buffer.create 16

let by_tens a b =
  Printf.bprintf log "%d?%d " a b;
  compare (a / 10) (b / 10)

module Tens = Set.Make (struct
  type t = int

  let compare = by_tens
end)

let numbers n = List.init n (fun _ -> Random.int 300)
let note = List.iter (Printf.bprintf log "%d,")
let note_truth = Printf.bprintf log "%b,"

let trace name check =
  Random.init 5;
  Buffer.clear log;
  for n = 0 to 30 do
    check (numbers n) (numbers (n / 3))
  done;
  Printf.printf "%s %s\n" name (Digest.to_hex (Digest.string (Buffer.contents log)))

let on_sets test xs ys =
  let a = Tens.of_list xs and b = Tens.of_list ys in
  List.iter note_truth [ test a b; test b a; test a a; test b (Tens.union a b) ]

let () =
  trace "sort" (fun xs _ -> note (List.sort by_tens xs));
  trace "sort_uniq" (fun xs _ -> note (List.sort_uniq by_tens xs));
  trace "stable_sort" (fun xs _ -> Array.stable_sort by_tens (Array.of_list xs));
  trace "map2" (fun xs ys -> try note (List.map2 by_tens xs ys) with Invalid_argument _ -> ());
  trace "subset" (on_sets Tens.subset);
  trace "disjoint" (on_sets Tens.disjoint);
  trace "equal" (on_sets Tens.equal)
