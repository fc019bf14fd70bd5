(* The order of traversals, for tables of many sizes that change on the way. *)

let filled ~room size =
  let table = Hashtbl.create room in
  for i = 1 to size do
    Hashtbl.add table (i mod (1 + (size * 7 / 8))) i
  done;
  for i = 1 to size / 10 do
    Hashtbl.remove table (3 * i)
  done;
  table

(* [change] runs at the visits that [chosen] picks. *)
let digest table chosen change =
  let visit key datum (visits, digest) =
    if chosen visits then change table key visits;
    (visits + 1, ((digest * 31) + (key * 7) + datum) land 0xff_ffff)
  in
  snd (Hashtbl.fold visit table (0, 0))

let replace table key visits = Hashtbl.replace table key visits
let add table _ visits = Hashtbl.add table (100_000 + visits) visits
let remove table key _ = Hashtbl.remove table key

let () =
  [ 0; 1; 5; 20; 45; 100; 700; 5000 ]
  |> List.iter (fun size ->
         let run ~room chosen change = digest (filled ~room size) chosen change in
         Printf.printf "%d: %d %d %d %d %d %d\n" size
           (run ~room:1 (fun _ -> false) add)
           (run ~room:10_000 (fun _ -> false) add)
           (run ~room:1 (fun _ -> true) replace)
           (run ~room:size (fun visits -> visits > size / 2 && visits mod 9 = 0) add)
           (run ~room:size (fun visits -> visits mod 5 = 0) add)
           (run ~room:1 (fun visits -> visits mod 2 = 0) remove))
