(* Marshal round trips: a large shared structure, and many small messages. *)

type entry = { key : int; name : string; scores : float array; related : entry list }

let database count =
  let entries = Array.make count { key = 0; name = ""; scores = [||]; related = [] } in
  for key = 1 to count - 1 do
    let related = if key mod 16 = 0 then [] else [ entries.(key - 1); entries.(key land -16) ] in
    let scores = Array.init (key mod 4) (fun i -> float (key + i)) in
    entries.(key) <- { key; name = "entry " ^ string_of_int key; scores; related }
  done;
  entries

let round_trip value =
  let bytes = Marshal.to_string value [] in
  (String.length bytes, Marshal.from_string bytes 0)

let () =
  let entries = database 200_000 and total = ref 0 in
  for round = 1 to 8 do
    let length, (copy : entry array) = round_trip entries in
    total := !total + length + copy.(round * 1000).key
  done;
  Printf.printf "large %d\n" !total;
  total := 0;
  for n = 1 to 1_000_000 do
    let length, (id, _, _) = round_trip (n, "request", [ Some (float n); None ]) in
    total := !total + length + id
  done;
  Printf.printf "small %d\n" !total
