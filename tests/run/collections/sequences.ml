(* Lists, arrays and sequences: their results, and the order in which they call back. *)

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

let noting f x = note x; f x
let note_list list = note (List.length list); List.iter note list
let note_option option = note_list (Option.to_list option)
let is_odd x = x land 1 = 1
let halve x = if is_odd x then None else Some (x / 2)
let by_parity x = if is_odd x then Either.Left x else Right (-x)
let attempt f = try f () with Invalid_argument _ -> note (-1)

let check name case =
  for _ = 1 to 200 do
    let xs = List.init (random 7) (fun _ -> random 9) in
    case xs (List.init (random 7) (fun _ -> random 9))
  done;
  report name

let () =
  let open List in
  check "list" (fun xs ys ->
      let n = random 8 - 1 in
      iter note_list
        [ map (noting succ) xs; mapi (noting ( + )) xs; rev_map (noting succ) xs;
          filter (noting is_odd) xs; filteri (noting ( < )) xs; filter_map (noting halve) xs;
          concat_map (noting (fun x -> init x Fun.id)) xs; concat [ xs; []; ys ];
          take n xs; drop n xs; take_while (noting is_odd) xs; drop_while (noting is_odd) xs;
          snd (partition (noting is_odd) xs); fst (partition_map (noting by_parity) xs);
          snd (fold_left_map (noting (fun a x -> (a + x, a))) 0 xs) ];
      iter note
        [ fold_right (noting ( - )) xs 0; compare_lengths xs ys; compare_length_with xs n;
          compare (noting ( - )) xs ys ];
      iter note_option [ find_index (noting is_odd) xs; find_map (noting halve) xs ];
      note_bool (equal (noting ( = )) xs ys);
      note_list (map2 (noting ( + )) xs (rev xs));
      attempt (fun () -> note (fold_right2 (noting (fun x y a -> x - y - a)) xs ys 0));
      attempt (fun () -> note_bool (exists2 (noting ( = )) xs ys));
      let pairs = mapi (fun i x -> (x, i)) xs in
      note_option (assoc_opt n pairs);
      note_list (snd (split (remove_assq n pairs))))

let () =
  let open Array in
  check "array" (fun xs ys ->
      let a = of_list xs and b = of_list ys in
      iter (fun a -> note_list (to_list a)) (init_matrix (length a) (length b) (noting ( - )));
      iter note (concat [ mapi (noting ( + )) a; of_seq (to_seq b) ]);
      iter note (snd (fold_left_map (noting (fun a x -> (a + x, a))) 0 a));
      note (fold_right (noting ( - )) a (compare (noting ( - )) a b));
      note_bool (equal (noting ( = )) a b);
      note_bool (for_all (noting is_odd) a);
      note_option (find_opt (noting is_odd) a);
      attempt (fun () -> iter note (map2 (noting ( + )) a b)))

(* A sequence that records each query. *)
let rec watched label list () =
  note (label + List.length list);
  match list with x :: rest -> Seq.Cons (x, watched label rest) | [] -> Seq.Nil

let () =
  let open Seq in
  let check_seq name make =
    check name (fun xs ys ->
        let seq = make (watched 100 xs) (watched 200 ys) in
        note 0;
        iter note (take (random 12) seq))
  in
  check_seq "map" (fun a _ -> mapi (noting ( + )) (filter (noting is_odd) (map (noting succ) a)));
  check_seq "select" (fun a _ -> filteri (noting ( < )) (filter_map (noting halve) a));
  check_seq "cut" (fun a b -> append (drop 2 a) (take_while is_odd (drop_while (( > ) 3) b)));
  check_seq "scan" (fun a _ -> append (scan (noting ( + )) 0 a) (iterate (noting succ) 0));
  check_seq "cycle" (fun a _ -> cycle a);
  check_seq "flat_map" (fun a b -> flat_map (noting (fun n -> take n b)) a);
  check_seq "map2" (fun a b -> map2 (noting ( + )) a b);
  check_seq "interleave" interleave;
  check_seq "sorted_merge" (sorted_merge (noting ( - )));
  check_seq "group" (fun a _ -> map length (group (fun x y -> note x; x / 4 = y / 4) a));
  check_seq "memoize" (fun a _ -> let a = memoize a in append a a);
  check_seq "partition" (fun a _ -> Pair.fold append (partition_map (noting by_parity) a));
  check "two sequences" (fun xs ys ->
      let a = watched 100 xs and b = watched 200 ys in
      iter2 (fun x y -> note (x - y)) a b;
      note_bool (for_all2 ( <= ) a b);
      note_bool (equal ( = ) a b);
      note (compare ( - ) a b));
  check "matrices" (fun xs ys ->
      let a = List.to_seq xs and b = List.to_seq ys in
      iter (fun (x, y) -> note x; note y) (product a b);
      iter note (take 20 (map_product ( - ) (ints 0) (cons 1 b)));
      iter (fun column -> note_list (List.of_seq column)) (transpose (map (fun n -> take n b) a)));
  let seq = once (ints 0) in
  ignore (seq ());
  try ignore (seq ()) with e -> print_endline (Printexc.to_string e)

let () =
  let long = List.init 1_000_000 Fun.id in
  note (List.length (List.concat_map (fun x -> [ x; x ]) (List.map succ long @ long)));
  note (Seq.length (Seq.filter (fun x -> x = 0) (Seq.flat_map Seq.return (List.to_seq long))));
  report "long"
