module Store = Stdlib__Hash_store
open Stdlib__Packed_numbers

(* Merging *)

type cursors = Store.entry * Store.entry * Store.entry * Store.entry

let exhausted = (Store.none, Store.none, Store.none, Store.none)

let[@inline] enter store ~buckets bucket =
  let[@inline] head nth = Store.head store (bucket + (nth * buckets)) in
  (Store.first store bucket, head 1, head 2, head 3)

let[@inline] newest (a, b, c, d) = Int.max (Int.max a b) (Int.max c d)

let[@inline] past store entry (a, b, c, d) =
  let next = Store.next store entry in
  let[@inline] advance cursor = if cursor = entry then next else cursor in
  (advance a, advance b, advance c, advance d)

(* Sorting *)

type ('k, 'd) t = {
  buckets : int;
  mutable store : ('k, 'd) Store.t;
  mutable used : int;  (** Of the store, when it was sorted. *)
  mutable sorted : bytes;  (** Each entry less one, so that a place never written holds one too. *)
  mutable starts : bytes;  (** Where in [sorted] each bucket starts; empty unless that is current. *)
  mutable position : int;
  mutable stop : int;
  mutable cursors : cursors;
  mutable next_bucket : int;
  mutable steps_to_sort : int;
}

let sort walk =
  let { store; buckets; _ } = walk in
  let used = Store.used store in
  let sorted = zeros used and starts = zeros (buckets + 1) in
  let[@inline] bucket_of entry = Store.hash store entry land (buckets - 1) in
  for entry = 1 to used do
    let bucket = bucket_of entry in
    set starts bucket (get starts bucket + 1)
  done;
  let total = ref 0 in
  for bucket = 0 to buckets do
    total := !total + get starts bucket;
    set starts bucket !total
  done;
  for entry = 1 to used do
    let bucket = bucket_of entry in
    let place = get starts bucket - 1 in
    (* Only a race makes it negative. *)
    if place >= 0 then begin
      set starts bucket place;
      set sorted place (entry - 1)
    end
  done;
  walk.used <- used;
  walk.sorted <- sorted;
  walk.starts <- starts;
  walk.position <- get starts walk.next_bucket;
  walk.stop <- used;
  walk.next_bucket <- buckets;
  walk.steps_to_sort <- max_int

(* Keeps of the sorted entries only the rest of the current bucket. *)
let abandon_sorted walk =
  let bucket = ref 0 in
  while !bucket < walk.buckets && get walk.starts !bucket < walk.position do
    incr bucket
  done;
  walk.next_bucket <- !bucket;
  walk.stop <- get walk.starts !bucket;
  walk.starts <- Bytes.empty

(* Traversals *)

(* Merging a part first keeps a traversal that is left early from paying for the whole table. *)
let start store ~buckets =
  let size = Store.used store + buckets in
  {
    buckets;
    store;
    used = 0;
    sorted = Bytes.empty;
    starts = Bytes.empty;
    position = 0;
    stop = 0;
    cursors = exhausted;
    next_bucket = 0;
    steps_to_sort = (if size <= 64 then 0 else (size / 32) + 8);
  }

let[@inline] store walk = walk.store
let[@inline] is_unchanged walk store = store == walk.store && Store.used store = walk.used

let[@inline] next_sorted walk =
  let position = walk.position in
  walk.position <- position + 1;
  get walk.sorted position + 1

let rec next_merged walk store =
  let entry = newest walk.cursors in
  walk.steps_to_sort <- walk.steps_to_sort - 1;
  if entry <> Store.none then begin
    walk.cursors <- past walk.store entry walk.cursors;
    entry
  end
  else if walk.next_bucket = walk.buckets then Store.none
  else begin
    walk.store <- store;
    if walk.steps_to_sort < 0 then begin
      sort walk;
      if walk.position < walk.stop then next_sorted walk else Store.none
    end
    else begin
      walk.cursors <- enter store ~buckets:walk.buckets walk.next_bucket;
      walk.next_bucket <- walk.next_bucket + 1;
      next_merged walk store
    end
  end

let[@inline never] next_otherwise walk store =
  if Bytes.length walk.starts > 0 && not (is_unchanged walk store) then abandon_sorted walk;
  if walk.position < walk.stop then next_sorted walk else next_merged walk store

let[@inline] next walk store =
  if walk.position < walk.stop && is_unchanged walk store then next_sorted walk
  else next_otherwise walk store
