module Slots = Stdlib__Slots
module Foreign = Stdlib__Foreign_table
module Order = Stdlib__Hash_order
module Store = Stdlib__Hash_store

(* The runtime knows the record by its tag and its mark, and compares it by its bindings. So
   primitives/containers.rs there shares this layout, and the store's. *)
type (!'k, !'d) t = {
  mutable length : int;
  mutable buckets : int;
  mutable store : ('k, 'd) Store.t;
  mutable seed : int;
  initial_buckets : int;  (** Missing from an adopted table. *)
  mark : int;  (** Likewise. *)
}
[@@warning "-unused-field"]

external container : int -> int -> ('k, 'd) Store.t -> int -> int -> int -> ('k, 'd) t
  = "%makecontainer" "%makecontainer"

let[@inline] assemble ~length ~buckets ~seed ~initial_buckets store =
  container length buckets store seed initial_buckets 0x0054_4142_4c45_4d4c

type statistics = {
  num_bindings : int;
  num_buckets : int;
  max_bucket_length : int;
  bucket_histogram : int array;
}

let[@inline] seed table = table.seed
let[@inline] length table = table.length
let buckets table = table.buckets

(* Sizing *)

(* A store holds one entry more than its nominal size: the one that makes the buckets double. *)
let empty_store buckets = Store.make ~chains:buckets ~capacity:((buckets / 4) + 1)

let make ~seed ~initial_buckets buckets =
  assemble ~length:0 ~buckets ~seed ~initial_buckets (empty_store buckets)

let create ~seed size =
  let rec round_up n = if n >= size || n > max_int / 2 then n else round_up (2 * n) in
  let buckets = round_up 16 in
  make ~seed ~initial_buckets:buckets buckets

let initial_buckets table = if Obj.size (Obj.repr table) > 4 then table.initial_buckets else 16
let create_like ~seed table = make ~seed ~initial_buckets:(initial_buckets table) table.buckets

let copy ({ length; buckets; store; seed; _ } as table) =
  assemble ~length ~buckets ~seed ~initial_buckets:(initial_buckets table) (Store.copy store)

let clear table =
  table.length <- 0;
  Store.clear table.store

let reset table =
  let buckets = initial_buckets table in
  if table.buckets = buckets then clear table
  else begin
    table.length <- 0;
    table.store <- empty_store buckets;
    table.buckets <- buckets
  end

(* Two chains for each entry if possible, and between one and four for each bucket. The length is
   counted afresh: if a race had left it too low, a full store would never grow. *)
let reorganise table ~buckets size =
  let chains = Int.max buckets (Int.min (4 * buckets) (2 * size)) in
  table.store <- Store.compact table.store ~chains ~capacity:(size + 1);
  table.length <- Store.used table.store;
  table.buckets <- buckets

(* At least half of the new store is free, which pays for the copying. *)
let make_room table ~buckets =
  let size = Store.capacity table.store - 1 in
  let is_mostly_live = 2 * table.length > size in
  reorganise table ~buckets (if is_mostly_live then Int.max buckets (2 * size) else size)

let[@inline] is_crowded table = table.length >= 2 * table.buckets
let double table = make_room table ~buckets:(2 * table.buckets)

(* Operations on one key *)

let rec add table hash key datum =
  if Store.push table.store hash key datum then begin
    let was_crowded = is_crowded table in
    table.length <- table.length + 1;
    if was_crowded then double table
  end
  else begin
    make_room table ~buckets:table.buckets;
    add table hash key datum
  end

let[@inline] replace equal table hash probe key datum =
  let store = table.store in
  let entry = Store.find equal store hash probe in
  if entry = Store.none then add table hash key datum
  else begin
    Store.set_key store entry key;
    Store.set_datum store entry datum
  end

let[@inline] remove equal table hash probe =
  if Store.remove equal table.store hash probe then table.length <- table.length - 1

let[@inline] datum_opt store entry =
  let slot = Store.datum store entry in
  if Slots.is_vacant slot then None else Some (Slots.element slot)

let[@inline] find_opt equal table hash probe =
  let store = table.store in
  let entry = Store.find equal store hash probe in
  if entry = Store.none then None else datum_opt store entry

let[@inline] find equal table hash probe =
  match find_opt equal table hash probe with
  | Some datum -> datum
  | None -> raise Not_found

let[@inline] mem equal table hash probe = Store.find equal table.store hash probe <> Store.none

let find_all equal table hash probe =
  let store = table.store in
  let[@tail_mod_cons] rec from entry =
    if entry = Store.none then []
    else
      let older = Store.find_older equal store hash probe entry in
      match datum_opt store entry with
      | Some datum -> datum :: from older
      | None -> from older
  in
  from (Store.find equal store hash probe)

(* Tables in OCaml's layout *)

let[@inline] is_foreign table = Foreign.is_foreign (Obj.repr table)

let import hash (table : ('k, 'd) t) =
  let foreign : ('k, 'd) Foreign.t = Obj.magic table in
  let seed = Option.value (Foreign.seed foreign) ~default:0 in
  let imported = make ~seed ~initial_buckets:16 (Foreign.buckets foreign) in
  Foreign.iter (fun bucket key datum -> add imported (hash seed bucket key) key datum) foreign;
  imported

let[@inline never] import_keyless table = import (fun _ bucket _ -> bucket) table
let[@inline] readable table = if is_foreign table then import_keyless table else table

(* The second field tells the layouts apart, so it is written last. *)
let[@inline never] adopt hash table =
  if Foreign.seed (Obj.magic table) = None then
    invalid_arg "Hashtbl: unsupported hash table format";
  let { store; seed; buckets; _ } = import (fun seed _ key -> hash seed key) table in
  Obj.set_field (Obj.repr table) 2 (Obj.repr store);
  table.seed <- seed;
  table.buckets <- buckets

let[@inline] make_native hash table = if is_foreign table then adopt hash table

(* Traversal *)

let[@inline] visit_if_live f store entry acc =
  let key = Store.key store entry and datum = Store.datum store entry in
  if Store.is_live store entry && not (Slots.is_vacant key || Slots.is_vacant datum) then
    f store entry (Slots.element key) (Slots.element datum) acc
  else acc

(* If [f] makes the store move, the traversal follows it for as long as the buckets stay. *)
let[@inline] fold_entries f table init =
  let buckets = table.buckets in
  let walk = Order.start table.store ~buckets in
  let rec continue acc =
    let store = if table.buckets = buckets then table.store else Order.store walk in
    let entry = Order.next walk store in
    if entry = Store.none then acc else continue (visit_if_live f (Order.store walk) entry acc)
  in
  if table.length > 0 then continue init else init

let fold f table acc = fold_entries (fun _ _ key datum acc -> f key datum acc) table acc

let iter_by_age f table =
  let store = table.store in
  let visit store entry key datum () = f (Store.hash store entry) key datum in
  for entry = 1 to Store.used store do
    visit_if_live visit store entry ()
  done

let filter_map_inplace f table =
  let visit store entry key datum () =
    match f key datum with
    | Some datum -> Store.set_datum store entry datum
    | None ->
      if Store.is_live store entry then table.length <- table.length - 1;
      Store.kill store entry
  in
  fold_entries visit table ();
  if 2 * table.length < Store.used table.store then make_room table ~buckets:table.buckets

let[@inline] to_seq item table =
  let { store; buckets; _ } = table in
  let rec from bucket cursors () =
    let entry = Order.newest cursors in
    if entry <> Store.none then
      let cursors = Order.past store entry cursors in
      let some _ _ key datum _ = Some (item key datum) in
      match visit_if_live some store entry None with
      | Some x -> Seq.Cons (x, fun () -> from bucket cursors ())
      | None -> from bucket cursors ()
    else
      let bucket = Store.next_in_use store ~buckets (bucket + 1) in
      if bucket = buckets then Seq.Nil else from bucket (Order.enter store ~buckets bucket) ()
  in
  from (-1) Order.exhausted

let bucket_lengths counts table =
  let lengths = Array.make table.buckets 0 in
  let tally hash key _ =
    let bucket = hash land (Array.length lengths - 1) in
    if counts key then lengths.(bucket) <- lengths.(bucket) + 1
  in
  iter_by_age tally table;
  lengths

let stats counts table =
  let lengths = bucket_lengths counts table in
  let max_bucket_length = Array.fold_left Int.max 0 lengths in
  let bucket_histogram = Array.make (max_bucket_length + 1) 0 in
  Array.iter (fun n -> bucket_histogram.(n) <- bucket_histogram.(n) + 1) lengths;
  let num_bindings = Array.fold_left ( + ) 0 lengths in
  { num_bindings; num_buckets = Array.length lengths; max_bucket_length; bucket_histogram }
