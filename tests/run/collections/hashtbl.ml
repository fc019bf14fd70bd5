(* Hash tables: against an association list, and in the order and statistics that they show. *)

(* Results are folded into a checksum, so that long runs compare in a few lines. *)
let checksum = ref 0
let note n = checksum := ((!checksum * 31) + n + 7) land 0xFFFF_FFFF_FFFF
let note_bool b = note (Bool.to_int b)

let report name =
  Printf.printf "%s %x\n" name !checksum;
  checksum := 0

let state = ref 1

let random bound =
  state := ((!state * 25214903917) + 11) land 0xFFFF_FFFF_FFFF;
  (!state lsr 17) mod bound

let note_binding key datum =
  note (Hashtbl.hash key);
  note datum

let note_stats (stats : Hashtbl.statistics) =
  List.iter note [ stats.num_bindings; stats.num_buckets; stats.max_bucket_length ];
  Array.iter note stats.bucket_histogram

let exercise (type k) name (module T : Hashtbl.S with type key = k) (key_of : int -> k) =
  for round = 1 to 40 do
    let table = ref (T.create (random 100)) and model = ref [] in
    let range = 1 + random (round * 10) and removals = 5 + random 40 in
    for step = 1 to 600 do
      let key = key_of (random range) in
      assert (T.find_opt !table key = List.assoc_opt key !model);
      assert (T.mem !table key = List.mem_assoc key !model);
      assert (T.find_all !table key = List.map snd (List.filter (fun (k, _) -> k = key) !model));
      (match random 1000 with
      | 0 -> T.clear !table; model := []
      | 1 -> T.reset !table; model := []
      | 2 | 3 -> table := T.copy !table
      | 4 | 5 -> table := Marshal.from_string (Marshal.to_string !table []) 0
      | 6 | 7 ->
        let change datum = if datum mod 3 = 0 then None else Some (datum + 1) in
        T.filter_map_inplace (fun k d -> note_binding k d; change d) !table;
        model := List.filter_map (fun (k, d) -> Option.map (fun d -> (k, d)) (change d)) !model
      | n when n < 10 * removals -> T.remove !table key; model := List.remove_assoc key !model
      | n when n < 750 -> T.add !table key step; model := (key, step) :: !model
      | _ ->
        T.replace !table key step;
        model := (key, step) :: List.remove_assoc key !model);
      assert (T.length !table = List.length !model);
      if step mod 50 = 0 then begin
        T.iter note_binding !table;
        Seq.iter note (T.to_seq_values !table);
        note_stats (T.stats !table)
      end
    done
  done;
  report name

module Weakly_hashed = struct
  type t = int

  let equal = Int.equal
  let hash n = (n mod 7) - (n land 48) + (n lsl 40)
end

module Generic (K : sig type t end) = struct
  include Hashtbl

  type key = K.t
  type 'a t = (key, 'a) Hashtbl.t

  let create size = create size
end

let () =
  exercise "strings" (module Hashtbl.Make (String)) string_of_int;
  exercise "colliding" (module Hashtbl.Make (Weakly_hashed)) Fun.id;
  exercise "floats" (module Generic (Float)) float_of_int;
  exercise "pairs" (module Generic (struct type t = int * bool end)) (fun n -> (n / 2, n mod 2 = 0))

let numbers count = Hashtbl.of_seq (Seq.init count (fun i -> (i, i)))

(* Changes during a traversal are unspecified, but programs rely on these. *)
let () =
  let during name change =
    for count = 0 to 150 do
      let table = numbers count in
      Hashtbl.iter (fun key datum -> note_binding key datum; change table key) table;
      Hashtbl.iter note_binding table
    done;
    report name
  in
  during "remove current" (fun table key -> if key mod 3 > 0 then Hashtbl.remove table key);
  during "replace other" (fun table key -> Hashtbl.replace table (key / 2) (-key));
  during "add" (fun table key -> if key < 1000 then Hashtbl.add table (key + 1000) 0)

let () =
  let table = numbers 100_000 in
  Hashtbl.iter note_binding (Hashtbl.rebuild table);
  note (Hashtbl.fold (fun key _ acc -> (acc * 3) + key) table 0 land 0xFFFF);
  report "large";
  let seeded = Hashtbl.rebuild ~random:true table in
  assert (Seq.for_all (fun key -> Hashtbl.find seeded key = key) (Hashtbl.to_seq_keys table));
  assert (not (Hashtbl.is_randomized ()));
  Hashtbl.randomize ();
  assert (Hashtbl.is_randomized () && Hashtbl.find (numbers 50) 7 = 7);
  List.iter (Printf.printf "%d ")
    [ Int.hash 5; Char.hash 'a'; Bool.hash true; Float.hash 1.5; Int32.hash 5l; Int64.hash 5L;
      Nativeint.hash 5n; String.hash "a"; String.seeded_hash 3 "a"; Uchar.hash Uchar.rep ]
