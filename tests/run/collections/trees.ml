(* Sets and maps: against sorted lists, and in their shapes and the order of their callbacks. *)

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

(* Keys that compare equal stay distinct, to show which of them an operation keeps. *)
module Key = struct
  type t = int

  let compare a b = (a / 4) - (b / 4)
end

module S = Set.Make (Key)
module M = Map.Make (Key)

let note_shape tree =
  String.iter (fun c -> note (Char.code c)) Marshal.(to_string tree [ No_sharing ])

let random_keys () = List.init (random (1 + random 60)) (fun _ -> random 400)
let classes set = List.map (fun x -> x / 4) (S.elements set)
let noting f x = note x; f x
let note_option = function Some x -> note x | None -> note (-1)

let random_set () =
  if random 2 = 0 then S.of_list (random_keys ()) else S.of_seq (List.to_seq (random_keys ()))

let random_map () = M.of_list (List.map (fun key -> (key, random 5)) (random_keys ()))

let check name case =
  for _ = 1 to 300 do case (random 400) done;
  report name

let check_sets name case =
  check name (fun x ->
      let a = random_set () in
      case x a (random_set ()))

let check_maps name case =
  check name (fun x ->
      let a = random_map () in
      case x a (random_map ()))

let () =
  let algebra name operation keeps =
    check_sets name (fun _ a b ->
        let kept x = keeps (List.mem x (classes a)) (List.mem x (classes b)) in
        assert (classes (operation a b) = List.filter kept (List.init 100 Fun.id));
        note_shape (operation a b))
  in
  check_sets "build" (fun _ a _ -> note_shape a);
  algebra "union" S.union ( || );
  algebra "inter" S.inter ( && );
  algebra "diff" S.diff (fun a b -> a && not b);
  check_sets "add, remove" (fun x a b ->
      note_bool (S.add x a == a);
      note_bool (S.remove x a == a);
      note_shape (S.fold S.remove b a));
  check_sets "split" (fun x a _ -> note_shape (S.split x a));
  check_sets "relations" (fun _ a b ->
      assert (S.subset a b = S.is_empty (S.diff a b) && S.subset (S.inter a b) b);
      assert (S.disjoint a b = S.is_empty (S.inter a b) && S.disjoint (S.diff a b) b);
      assert (S.equal (S.union a b) (S.union b a));
      note (S.compare a b));
  check_sets "filter" (fun x a _ ->
      note_shape (S.filter (noting (fun y -> y mod 3 > 0)) a);
      note_shape (S.partition (noting (fun y -> y < x)) a);
      assert (S.filter (fun _ -> true) a == a && S.map Fun.id a == a));
  check_sets "map" (fun x a _ ->
      note_shape (S.map (noting (fun y -> y * 7 mod (x + 1))) a);
      let scatter y = if y mod 3 = 0 then None else Some (y lxor x) in
      note_shape (S.filter_map (noting scatter) a));
  check_sets "search" (fun x a _ ->
      note_bool (S.exists (noting (fun y -> y > x)) a);
      note_bool (S.for_all (noting (fun y -> y > x)) a);
      note_option (S.find_first_opt (noting (fun y -> y > x)) a);
      note_option (S.find_last_opt (noting (fun y -> y < x)) a);
      List.iter note_option [ S.find_opt x a; S.choose_opt a; S.max_elt_opt a ];
      List.iter (Seq.iter note) [ S.to_seq a; S.to_rev_seq a; S.to_seq_from x a ])

let () =
  check_maps "map update" (fun x a b ->
      let change = function Some 0 -> None | Some d -> Some (d lor 1) | None -> Some 0 in
      note_bool (M.update x change a == a);
      note_bool (M.add x 1 a == a);
      note_shape (M.fold (fun key _ -> M.update key change) b a);
      note_shape (M.add_to_list x 1 (M.map (noting List.singleton) a)));
  check_maps "map merge" (fun _ a b ->
      note_shape (M.merge (noting (fun key x y -> if key mod 3 = 0 then x else y)) a b));
  check_maps "map union" (fun _ a b ->
      note_shape (M.union (noting (fun _ x y -> if x = y then None else Some (x - y))) a b));
  check_maps "map filter" (fun x a _ ->
      note_shape (M.filter (noting (fun _ d -> d > 0)) a);
      note_shape (M.filter_map (noting (fun _ d -> if d > 1 then Some x else None)) a);
      note_shape (M.partition (noting (fun _ d -> d > 2)) a);
      note_shape (M.split x a));
  check_maps "map search" (fun x a b ->
      note_bool (M.exists (noting (fun _ d -> d = 0)) a);
      note_bool (M.equal (noting ( = )) a (M.remove x a));
      note (M.compare (noting ( - )) a b);
      note_option (M.find_opt x a);
      note_shape (M.bindings a, M.cardinal a, List.of_seq (M.to_seq_from x a)))
