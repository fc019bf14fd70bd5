module Numbers = Stdlib__Packed_numbers
module Slots = Stdlib__Slots

(* The runtime reads [entries] and [used] too, to compare tables. *)
type ('k, 'd) t = {
  heads : Numbers.t;  (** An entry number for each chain. *)
  last_chain : int;
  entries : unit Slots.t;
  capacity : int;
  mutable used : int;
}

type entry = int

external as_links : unit Slots.t -> int array = "%identity"
external retype : unit Slots.t -> 'a Slots.t = "%identity"

let none = 0
let max_capacity = 1 lsl 30

(* A link holds, from the lowest bit up: 30 bits of hash, the removal mark, the next entry. *)
let hash_bits = 0x3FFF_FFFF
let removed_bit = 0x4000_0000
let next_shift = 31
let[@inline] tag_of link = link land (hash_bits lor removed_bit)
let[@inline] next_of link = link lsr next_shift
let[@inline] make_link ~next tag = (next lsl next_shift) lor tag

let[@inline] link_index entry = (3 * entry) - 3
let[@inline] key_index entry = (3 * entry) - 2
let[@inline] datum_index entry = (3 * entry) - 1
let[@inline] link store entry = Array.unsafe_get (as_links store.entries) (link_index entry)
let[@inline] key store entry = Slots.unsafe_get (retype store.entries) (key_index entry)
let[@inline] datum store entry = Slots.unsafe_get (retype store.entries) (datum_index entry)

let[@inline] set_link store entry link =
  Array.unsafe_set (as_links store.entries) (link_index entry) link

let[@inline] set_key store entry key = Slots.unsafe_set (retype store.entries) (key_index entry) key

let[@inline] set_datum store entry datum =
  Slots.unsafe_set (retype store.entries) (datum_index entry) datum

let[@inline] next store entry = next_of (link store entry)
let[@inline] hash store entry = link store entry land hash_bits
let[@inline] is_live store entry = link store entry land removed_bit = 0
let[@inline] capacity store = store.capacity
let[@inline] used store = store.used

let[@inline] first store hash = Numbers.get store.heads (hash land store.last_chain)
let[@inline] set_first store hash entry = Numbers.set store.heads (hash land store.last_chain) entry
let[@inline] head store chain = if chain <= store.last_chain then first store chain else none

let[@inline] next_in_use store ~buckets start =
  let bucket = ref start in
  if store.last_chain < buckets then
    while !bucket < buckets && first store !bucket = none do
      incr bucket
    done;
  !bucket

let make ~chains ~capacity =
  if capacity > max_capacity then raise Out_of_memory;
  let entries = Slots.make_unset (3 * capacity) in
  { heads = Numbers.zeros chains; last_chain = chains - 1; entries; capacity; used = 0 }

(* Adding *)

(* The entry is complete before anything refers to it. Only a race can make the head too new. *)
let[@inline] push store hash key datum =
  let entry = store.used + 1 in
  entry <= store.capacity
  && begin
       let hash = hash land hash_bits in
       let newest = first store hash in
       set_key store entry key;
       set_datum store entry datum;
       set_link store entry (make_link ~next:(if newest < entry then newest else none) hash);
       set_first store hash entry;
       store.used <- entry;
       true
     end

let compact old ~chains ~capacity =
  let store = make ~chains ~capacity in
  for entry = 1 to old.used do
    if is_live old entry then ignore (push store (hash old entry) (key old entry) (datum old entry))
  done;
  store

(* Entries are copied last, so that all which the heads lead to is complete even under a race. *)
let copy store =
  let used = store.used in
  let heads = Bytes.copy store.heads in
  { store with heads; used; entries = Slots.copy store.entries }

(* Searching *)

let[@inline] key_matches equal store entry probe =
  let slot = key store entry in
  (not (Slots.is_vacant slot)) && equal (Slots.element slot) probe

let[@inline] search equal store tag probe start =
  let rec walk entry =
    if entry = none then none
    else
      let link = link store entry in
      if tag_of link = tag && key_matches equal store entry probe then entry
      else walk (next_of link)
  in
  walk start

let[@inline] find equal store hash probe =
  let tag = hash land hash_bits in
  search equal store tag probe (first store tag)

let find_older equal store hash probe entry =
  search equal store (hash land hash_bits) probe (next store entry)

(* Removing *)

let[@inline] release store entry =
  Slots.unsafe_vacate store.entries (key_index entry);
  Slots.unsafe_vacate store.entries (datum_index entry)

(* The link keeps its successor, for a traversal that is about to reach this entry. *)
let kill store entry =
  set_link store entry (link store entry lor removed_bit);
  release store entry

(* Taking back the last entry lets a table that is used like a stack run without compaction. *)
let unlink store tag ~previous entry =
  let next = next store entry in
  if previous = none then set_first store tag next
  else set_link store previous (make_link ~next (tag_of (link store previous)));
  kill store entry;
  if entry = store.used then store.used <- entry - 1

let[@inline] remove equal store hash probe =
  let tag = hash land hash_bits in
  let rec walk ~previous entry =
    if entry = none then false
    else if tag_of (link store entry) = tag && key_matches equal store entry probe then begin
      unlink store tag ~previous entry;
      true
    end
    else walk ~previous:entry (next store entry)
  in
  walk ~previous:none (first store tag)

let clear store =
  let used = store.used in
  if used > 0 then begin
    Bytes.unsafe_fill store.heads 0 (Bytes.length store.heads) '\000';
    store.used <- 0;
    for entry = 1 to used do
      release store entry
    done
  end
