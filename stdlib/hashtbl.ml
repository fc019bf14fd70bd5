module Table = Stdlib__Hash_table
module Seed = Stdlib__Hash_seed

type (!'a, !'b) t = ('a, 'b) Table.t

type statistics = Table.statistics = {
  num_bindings : int;
  num_buckets : int;
  max_bucket_length : int;
  bucket_histogram : int array;
}

let hash = Stdlib__Generic_hash.unseeded
let seeded_hash = Stdlib__Generic_hash.seeded

let[@inline] seeded_hash_param meaningful total seed value =
  Stdlib__Generic_hash.bounded meaningful total seed value

let[@inline] hash_param meaningful total value = seeded_hash_param meaningful total 0 value
let randomize = Seed.randomize
let is_randomized = Seed.is_randomized

(* What every interface shares, as it neither hashes nor compares keys. *)
module Keyless = struct
  let create ?random size = Table.create ~seed:(Seed.choose ?random ~default:0 ()) size
  let length = Table.length

  let[@inline] empty_by empty table =
    Table.make_native (fun _ _ -> 0) table;
    empty table

  let clear table = empty_by Table.clear table
  let reset table = empty_by Table.reset table

  (* The buckets of a foreign table are never changed, so they can be shared. *)
  let copy table =
    if Table.is_foreign table then Obj.obj (Obj.dup (Obj.repr table)) else Table.copy table

  let fold f table acc = Table.fold f (Table.readable table) acc
  let iter f table = fold (fun key datum () -> f key datum) table ()
  let stats table = Table.stats (fun _ -> true) (Table.readable table)
  let to_seq table = Table.to_seq (fun key datum -> (key, datum)) (Table.readable table)
  let to_seq_keys table = Table.to_seq (fun key _ -> key) (Table.readable table)
  let to_seq_values table = Table.to_seq (fun _ datum -> datum) (Table.readable table)
end

include Keyless

let[@inline] hash_by hash table key =
  Table.make_native hash table;
  hash (Table.seed table) key

let[@inline] filter_map_by hash f table =
  Table.make_native hash table;
  Table.filter_map_inplace f table

let[@inline] insert_all insert table bindings =
  Seq.iter (fun (key, datum) -> insert table key datum) bindings

let[@inline] filled_by replace_seq table bindings =
  replace_seq table bindings;
  table

(* The generic interface is inlined, so that hash and equality meet the type of the key. *)

let[@inline] same a b = compare a b = 0
let[@inline] hash_in table key = hash_by seeded_hash table key
let[@inline] add table key datum = Table.add table (hash_in table key) key datum
let[@inline] find table key = Table.find same table (hash_in table key) key
let[@inline] find_opt table key = Table.find_opt same table (hash_in table key) key
let[@inline] find_all table key = Table.find_all same table (hash_in table key) key
let[@inline] mem table key = Table.mem same table (hash_in table key) key
let[@inline] remove table key = Table.remove same table (hash_in table key) key
let[@inline] replace table key datum = Table.replace same table (hash_in table key) key key datum
let filter_map_inplace f table = filter_map_by seeded_hash f table
let add_seq table bindings = insert_all add table bindings
let replace_seq table bindings = insert_all replace table bindings
let of_seq bindings = filled_by replace_seq (create 16) bindings

let rebuild ?random old =
  let old = Table.readable old in
  let table = Table.create_like ~seed:(Seed.choose ?random ~default:(Table.seed old) ()) old in
  Table.iter_by_age (fun _ key datum -> add table key datum) old;
  table

module type HashedType = sig
  type t
  val equal : t -> t -> bool
  val hash : t -> int
end

module type S = sig
  type key
  type !'a t
  val create : int -> 'a t
  val clear : 'a t -> unit
  val reset : 'a t -> unit
  val copy : 'a t -> 'a t
  val add : 'a t -> key -> 'a -> unit
  val remove : 'a t -> key -> unit
  val find : 'a t -> key -> 'a
  val find_opt : 'a t -> key -> 'a option
  val find_all : 'a t -> key -> 'a list
  val replace : 'a t -> key -> 'a -> unit
  val mem : 'a t -> key -> bool
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val filter_map_inplace : (key -> 'a -> 'a option) -> 'a t -> unit
  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  val length : 'a t -> int
  val stats : 'a t -> statistics
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_keys : _ t -> key Seq.t
  val to_seq_values : 'a t -> 'a Seq.t
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
end

module type SeededHashedType = sig
  type t
  val equal : t -> t -> bool
  val seeded_hash : int -> t -> int
end

module type SeededS = sig
  type key
  type !'a t
  val create : ?random:bool -> int -> 'a t
  val clear : 'a t -> unit
  val reset : 'a t -> unit
  val copy : 'a t -> 'a t
  val add : 'a t -> key -> 'a -> unit
  val remove : 'a t -> key -> unit
  val find : 'a t -> key -> 'a
  val find_opt : 'a t -> key -> 'a option
  val find_all : 'a t -> key -> 'a list
  val replace : 'a t -> key -> 'a -> unit
  val mem : 'a t -> key -> bool
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val filter_map_inplace : (key -> 'a -> 'a option) -> 'a t -> unit
  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  val length : 'a t -> int
  val stats : 'a t -> statistics
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_keys : _ t -> key Seq.t
  val to_seq_values : 'a t -> 'a Seq.t
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
end

module MakeSeeded (H : SeededHashedType) = struct
  type key = H.t
  type !'a t = (key, 'a) Table.t

  include Keyless

  let[@inline] hash_in table key = hash_by H.seeded_hash table key
  let add table key datum = Table.add table (hash_in table key) key datum
  let find table key = Table.find H.equal table (hash_in table key) key
  let find_opt table key = Table.find_opt H.equal table (hash_in table key) key
  let find_all table key = Table.find_all H.equal table (hash_in table key) key
  let mem table key = Table.mem H.equal table (hash_in table key) key
  let remove table key = Table.remove H.equal table (hash_in table key) key
  let replace table key datum = Table.replace H.equal table (hash_in table key) key key datum
  let filter_map_inplace f table = filter_map_by H.seeded_hash f table
  let add_seq table bindings = insert_all add table bindings
  let replace_seq table bindings = insert_all replace table bindings
  let of_seq bindings = filled_by replace_seq (create 16) bindings
end

module Make (H : HashedType) = struct
  include MakeSeeded (struct
    include H

    let[@inline] seeded_hash _ key = hash key
  end)

  let create size = Table.create ~seed:0 size
  let of_seq bindings = filled_by replace_seq (create 16) bindings
end

(* A program that uses this module reports an uncaught exception through Printexc. *)
let () = ignore Printexc.to_string
