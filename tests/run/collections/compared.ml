(* Queues and tables compare by their contents, whatever their histories. *)

let state = Random.State.make [| 7 |]
let below bound = Random.State.int state bound

let random_queue () =
  let queue = Queue.create () in
  for _ = 1 to below 12 do Queue.add "gone" queue done;
  while not (Queue.is_empty queue) do Queue.drop queue done;
  for _ = 1 to below 4 do Queue.add (string_of_int (below 2)) queue done;
  queue

let random_table () =
  let table = Hashtbl.create (if below 10 = 0 then 20 else 1) in
  for _ = 1 to below 8 do
    let key = 5 * below 4 in
    let datum = below 2 in
    match below 4 with
    | 0 -> Hashtbl.add table key datum
    | 1 -> Hashtbl.replace table key datum
    | _ -> Hashtbl.remove table key
  done;
  table

let survey make =
  let values = List.init 200 (fun _ -> let value = make () in (value, below 2)) in
  let verdicts = Buffer.create 16 and equal = ref 0 in
  let judge a b =
    Printf.bprintf verdicts "%d" (compare a b);
    if a = b then incr equal;
    assert (a <> b || Hashtbl.hash a = Hashtbl.hash b)
  in
  List.iter (fun a -> List.iter (judge a) values) values;
  Printf.printf "%d %s\n" !equal (Digest.to_hex (Digest.string (Buffer.contents verdicts)))

let letters word =
  let counts = Hashtbl.create 16 in
  let count c = Option.value (Hashtbl.find_opt counts c) ~default:0 in
  String.iter (fun c -> Hashtbl.replace counts c (count c + 1)) word;
  counts

type nest = Nest of (int, nest) Hashtbl.t
type cycle = Cycle of cycle Queue.t

let rec nested depth inner =
  if depth = 0 then inner else nested (depth - 1) (Nest (Hashtbl.of_seq (Seq.return (0, inner))))

let () =
  survey random_queue;
  survey random_table;
  let stored = Marshal.from_string (Marshal.to_string (letters "cat") []) 0 in
  Printf.printf "%b %b\n" (stored = letters "act") (letters "cat" = letters "cot");
  let deep () = nested 100_000 (Nest (Hashtbl.create 1)) in
  let cycle = Queue.create () in
  Queue.add (Cycle cycle) cycle;
  Printf.printf "%b %b\n" (deep () = deep ()) (Hashtbl.hash cycle >= 0)
