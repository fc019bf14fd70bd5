module Raw = Obj.Ephemeron
module Table = Stdlib__Hash_table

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
  val length : 'a t -> int
  val stats : 'a t -> Hashtbl.statistics
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
  val clean : 'a t -> unit
  val stats_alive : 'a t -> Hashtbl.statistics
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
  val length : 'a t -> int
  val stats : 'a t -> Hashtbl.statistics
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
  val clean : 'a t -> unit
  val stats_alive : 'a t -> Hashtbl.statistics
end

(* One, two and many keys are all handled by the untyped ephemerons of [Obj]. *)

let make_raw keys datum =
  let ephemeron = Raw.create (List.length keys) in
  List.iteri (fun i key -> Raw.set_key ephemeron i key) keys;
  Raw.set_data ephemeron (Obj.repr datum);
  ephemeron

let datum_of ephemeron = Option.map Obj.obj (Raw.get_data ephemeron)

let[@inline] key_is equal ephemeron i probe =
  match Raw.get_key ephemeron i with
  | Some key -> equal (Obj.obj key) probe
  | None -> false

let is_alive ephemeron =
  let rec from i = i = Raw.length ephemeron || (Raw.check_key ephemeron i && from (i + 1)) in
  from 0

let statistics counts table : Hashtbl.statistics =
  let { Table.num_bindings; num_buckets; max_bucket_length; bucket_histogram } =
    Table.stats counts table
  in
  { num_bindings; num_buckets; max_bucket_length; bucket_histogram }

module type Keys = sig
  type t

  val seeded_hash : int -> t -> int
  val make : t -> 'd -> Raw.t
  val matches : Raw.t -> t -> bool
end

(* Each binding of the underlying table maps an ephemeron to itself. *)
module Seeded_table (K : Keys) : SeededS with type key = K.t = struct
  type key = K.t
  type 'a t = { table : (Raw.t, Raw.t) Table.t } [@@unboxed]

  let create ?random size =
    { table = Table.create ~seed:(Stdlib__Hash_seed.choose ?random ~default:0 ()) size }

  let clear { table } = Table.clear table
  let reset { table } = Table.reset table
  let copy { table } = { table = Table.copy table }
  let length { table } = Table.length table
  let stats { table } = statistics (fun _ -> true) table
  let stats_alive { table } = statistics is_alive table
  let hash_in table key = K.seeded_hash (Table.seed table) key

  let clean { table } =
    Table.filter_map_inplace (fun _ e -> if is_alive e then Some e else None) table

  (* Dead bindings go before the table grows; it grows anyway if that frees less than half. *)
  let sweep_if_crowded table =
    if Table.is_crowded table then begin
      clean { table };
      if Table.length table >= Table.buckets table then Table.double table
    end

  let add { table } key datum =
    let ephemeron = K.make key datum in
    sweep_if_crowded table;
    Table.add table (hash_in table key) ephemeron ephemeron

  let replace { table } key datum =
    let hash = hash_in table key and ephemeron = K.make key datum in
    if Table.is_crowded table && not (Table.mem K.matches table hash key) then
      sweep_if_crowded table;
    Table.replace K.matches table hash key ephemeron ephemeron

  let remove { table } key = Table.remove K.matches table (hash_in table key) key
  let mem { table } key = Table.mem K.matches table (hash_in table key) key

  let find_opt { table } key =
    Option.bind (Table.find_opt K.matches table (hash_in table key) key) datum_of

  let find t key = match find_opt t key with Some datum -> datum | None -> raise Not_found

  let find_all { table } key =
    List.filter_map datum_of (Table.find_all K.matches table (hash_in table key) key)

  let add_seq t bindings = Seq.iter (fun (key, datum) -> add t key datum) bindings
  let replace_seq t bindings = Seq.iter (fun (key, datum) -> replace t key datum) bindings

  let of_seq bindings =
    let t = create 16 in
    replace_seq t bindings;
    t
end

module Ignoring_seed (H : Hashtbl.HashedType) = struct
  include H

  let seeded_hash _ key = hash key
end

module Unseeded (T : SeededS) = struct
  include T

  let create size = T.create ~random:false size

  let of_seq bindings =
    let t = create 16 in
    replace_seq t bindings;
    t
end

(* A list of ephemerons, newest first, searched by physical equality. *)
module Raw_bucket = struct
  type t = Raw.t list ref

  let make () = ref []
  let length bucket = List.length !bucket
  let clear bucket = bucket := []
  let push bucket ephemeron = bucket := ephemeron :: !bucket
  let find_such p bucket = Option.bind (List.find_opt p !bucket) datum_of

  let remove_such p bucket =
    match List.find_opt p !bucket with
    | Some unwanted -> bucket := List.filter (fun e -> e != unwanted) !bucket
    | None -> ()
end

module K1 = struct
  type ('k, 'd) t = { raw : Raw.t } [@@unboxed]

  let make_raw key datum = make_raw [ Obj.repr key ] datum
  let has_key key ephemeron = key_is ( == ) ephemeron 0 key
  let make key datum = { raw = make_raw key datum }
  let query { raw } key = if has_key key raw then datum_of raw else None

  module MakeSeeded (H : Hashtbl.SeededHashedType) = Seeded_table (struct
    include H

    let make = make_raw
    let matches ephemeron key = key_is equal ephemeron 0 key
  end)

  module Make (H : Hashtbl.HashedType) = Unseeded (MakeSeeded (Ignoring_seed (H)))

  module Bucket = struct
    include Raw_bucket

    type ('k, 'd) t = Raw_bucket.t

    let add bucket key datum = push bucket (make_raw key datum)
    let remove bucket key = remove_such (has_key key) bucket
    let find bucket key = find_such (has_key key) bucket
  end
end

(* Folds the hashes of several keys into one. *)
let mix_hash so_far next = (so_far * 65599) + next

module K2 = struct
  type ('k1, 'k2, 'd) t = { raw : Raw.t } [@@unboxed]

  let make_raw key1 key2 datum = make_raw [ Obj.repr key1; Obj.repr key2 ] datum
  let has_keys key1 key2 e = key_is ( == ) e 0 key1 && key_is ( == ) e 1 key2
  let make key1 key2 datum = { raw = make_raw key1 key2 datum }
  let query { raw } key1 key2 = if has_keys key1 key2 raw then datum_of raw else None

  module MakeSeeded (H1 : Hashtbl.SeededHashedType) (H2 : Hashtbl.SeededHashedType) =
  Seeded_table (struct
    type t = H1.t * H2.t

    let seeded_hash seed (key1, key2) =
      mix_hash (H2.seeded_hash seed key2) (H1.seeded_hash seed key1)

    let make (key1, key2) datum = make_raw key1 key2 datum
    let matches e (key1, key2) = key_is H1.equal e 0 key1 && key_is H2.equal e 1 key2
  end)

  module Make (H1 : Hashtbl.HashedType) (H2 : Hashtbl.HashedType) =
    Unseeded (MakeSeeded (Ignoring_seed (H1)) (Ignoring_seed (H2)))

  module Bucket = struct
    include Raw_bucket

    type ('k1, 'k2, 'd) t = Raw_bucket.t

    let add bucket key1 key2 datum = push bucket (make_raw key1 key2 datum)
    let remove bucket key1 key2 = remove_such (has_keys key1 key2) bucket
    let find bucket key1 key2 = find_such (has_keys key1 key2) bucket
  end
end

module Kn = struct
  type ('k, 'd) t = { raw : Raw.t } [@@unboxed]

  let make_raw keys datum = make_raw (List.map Obj.repr (Array.to_list keys)) datum

  let keys_are equal ephemeron keys =
    let count = Array.length keys in
    let rec from i = i = count || (key_is equal ephemeron i keys.(i) && from (i + 1)) in
    Raw.length ephemeron = count && from 0

  let has_keys keys ephemeron = keys_are ( == ) ephemeron keys
  let make keys datum = { raw = make_raw keys datum }
  let query { raw } keys = if has_keys keys raw then datum_of raw else None

  module MakeSeeded (H : Hashtbl.SeededHashedType) = Seeded_table (struct
    type t = H.t array

    let seeded_hash seed keys =
      Array.fold_left (fun hash key -> mix_hash hash (H.seeded_hash seed key)) 0 keys

    let make = make_raw
    let matches ephemeron keys = keys_are H.equal ephemeron keys
  end)

  module Make (H : Hashtbl.HashedType) = Unseeded (MakeSeeded (Ignoring_seed (H)))

  module Bucket = struct
    include Raw_bucket

    type ('k, 'd) t = Raw_bucket.t

    let add bucket keys datum = push bucket (make_raw keys datum)
    let remove bucket keys = remove_such (has_keys keys) bucket
    let find bucket keys = find_such (has_keys keys) bucket
  end
end

(* A program that uses this module reports an uncaught exception through Printexc. *)
let () = ignore Printexc.to_string
