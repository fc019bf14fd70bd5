(* A graph under seeded random mutation keeps agreeing with a model made of integers alone; weak
   pointers, ephemerons and finalisers see exactly the deaths that they should. *)

type node = { id : int; label : string; weight : float; mutable edges : node option array }

let nodes = 6000
let roots = 200
let degree id = if id mod 97 = 0 then 300 else 2 + (id mod 9)
let label id = String.make (id mod 61 * (1 + (id mod 3 * 20))) (Char.chr (65 + (id mod 26)))
let model = Array.init nodes (fun id -> Array.make (degree id) (-1))
let make id = { id; label = label id; weight = float id; edges = Array.make (degree id) None }
let id_of = function None -> -1 | Some node -> node.id

let rec wander node steps =
  if steps = 0 || Array.length node.edges = 0 then node
  else
    match node.edges.(Random.int (Array.length node.edges)) with
    | None -> node
    | Some next -> wander next (steps - 1)

let mutate node target =
  let count = Array.length node.edges and edges = model.(node.id) in
  if count > 0 then
    let index = Random.int count in
    match Random.int 6 with
    | 0 ->
        Array.fill node.edges index (count - index) (Some target);
        Array.fill edges index (count - index) target.id
    | 1 ->
        Array.blit node.edges 0 node.edges index (count - index);
        Array.blit edges 0 edges index (count - index)
    | 2 ->
        node.edges <- Array.append (Array.sub node.edges 0 index)
          (Array.sub node.edges index (count - index))
    | _ ->
        node.edges.(index) <- Some target;
        edges.(index) <- target.id

let check table =
  let seen = Bytes.make nodes '0' and count = ref 0 in
  let rec visit node =
    if Bytes.get seen node.id = '0' then begin
      Bytes.set seen node.id '1';
      incr count;
      assert (node.label = label node.id && node.weight = float node.id);
      assert (Array.map id_of node.edges = model.(node.id));
      Array.iter (Option.iter visit) node.edges
    end
  in
  Array.iter visit table;
  !count

let () =
  Random.init 11;
  let table = Array.init roots make in
  for id = roots to nodes - 1 do
    let pick () = wander table.(Random.int roots) 6 in
    let fresh = make id in
    mutate fresh (pick ());
    mutate (pick ()) fresh;
    let target = pick () in
    mutate (pick ()) target;
    if id mod 50 = 0 then table.(Random.int roots) <- fresh;
    if id mod 170 = 0 then Gc.minor ();
    if id mod 700 = 0 then if id mod 1400 = 0 then Gc.compact () else Gc.full_major ();
    if id mod 1000 = 0 then Printf.printf "reachable: %d\n" (check table)
  done

let[@inline never] fresh n = Sys.opaque_identity (ref n)

let[@inline never] fill weak kept =
  for i = 0 to Weak.length weak - 1 do
    let cell = fresh i in
    if i mod 3 = 0 then kept := cell :: !kept;
    Weak.set weak i (Some cell)
  done

let () =
  let weak = Weak.create 10 and kept = ref [] in
  fill weak kept;
  Gc.full_major ();
  print_endline (String.init 10 (fun i -> if Weak.check weak i then 'x' else '.'));
  ignore (Sys.opaque_identity kept)

(* Each ephemeron's data is the next one's key, and refers to its own. *)
let[@inline never] chain first =
  let key = ref first in
  List.init 50 (fun i ->
      let next = fresh i and own = !key in
      key := next;
      Ephemeron.K1.make own (next, own))

let[@inline never] follow first links =
  let step (key, n) link =
    match Ephemeron.K1.query link key with Some (next, _) -> (next, n + 1) | None -> (key, n)
  in
  List.fold_left step (first, 0) links

let[@inline never] watch_chain witness =
  let first = fresh 0 in
  let links = chain first in
  Gc.full_major ();
  let last, length = follow first links in
  Weak.set witness 0 (Some last);
  Printf.printf "chain: %d\n" length;
  links

let () =
  let witness = Weak.create 1 in
  let links = watch_chain witness in
  Gc.full_major ();
  Printf.printf "end of the chain lives: %b\n" (Weak.check witness 0);
  ignore (Sys.opaque_identity links)

let[@inline never] attach log =
  let cells = List.init 3 fresh in
  List.iter (Gc.finalise (fun cell -> log := string_of_int !cell :: !log)) cells;
  Gc.finalise_last (fun () -> log := "last" :: !log) (List.hd cells);
  ignore (Sys.opaque_identity cells)

let () =
  let log = ref [] in
  attach log;
  Gc.full_major ();
  Gc.full_major ();
  print_endline (String.concat " " (List.rev !log))

let () =
  let before = Gc.minor_words () in
  ignore (Sys.opaque_identity (Array.make 100 0));
  Printf.printf "counted: %b\n" (Gc.minor_words () -. before >= 101.);
  let large = ref (Array.make 4_000_000 0) in
  let swollen = (Gc.stat ()).live_words in
  large := Sys.opaque_identity [| !large.(0) |];
  Gc.compact ();
  Printf.printf "released: %b\n" ((Gc.stat ()).live_words < swollen - 3_000_000)

let () =
  let weak = Weak.create 3 and kept = fresh 1 and suspension = lazy (fresh 2) in
  Weak.set weak 0 (Some (Obj.repr kept));
  Weak.set weak 1 (Some (Obj.repr suspension));
  Weak.blit weak 0 weak 2 1;
  ignore (Lazy.force suspension);
  Gc.minor ();
  let is_kept i = match Weak.get weak i with Some key -> key == Obj.repr kept | None -> false in
  assert (is_kept 0 && is_kept 2 && Weak.check weak 1);
  ignore (Sys.opaque_identity suspension)
