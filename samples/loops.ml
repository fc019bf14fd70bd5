type point = { x : int; y : int }

let local_records count =
  let sum = ref 0 in
  for i = 1 to count do
    let point = { x = i; y = i + 1 } in
    sum := !sum + point.x + point.y
  done;
  !sum

let[@inline never] escaping_records count =
  for i = 1 to count do
    ignore (Sys.opaque_identity { x = i; y = 7 })
  done

let arrays count =
  for i = 1 to count do
    ignore (Sys.opaque_identity (Array.make (1 + (i land 7)) 0))
  done

let measure name loop =
  let count = 80_000 in
  let before = Gc.minor_words () in
  loop count;
  let words = Gc.minor_words () -. before in
  Printf.printf "%-16s %.1f words a turn\n" name (words /. float count)

let () =
  measure "local record" (fun count -> ignore (local_records count));
  measure "escaping record" escaping_records;
  measure "array of 1 to 8" arrays
