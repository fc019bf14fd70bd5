(* The exceptions that the collections raise on bad arguments. *)

let case label f =
  match f () with
  | _ -> Printf.printf "%s: ok\n" label
  | exception e -> Printf.printf "%s: %s\n" label (Printexc.to_string e)

let cases group = List.iteri (fun i f -> case (Printf.sprintf "%s %d" group i) f)
let skip2 _ _ = ()
let yes2 _ _ = true
let no2 _ _ = false
let ( !! ) = ignore

let () =
  let open List in
  cases "List"
    [ (fun () -> hd []); (fun () -> !!(tl []));
      (fun () -> nth [ () ] 1); (fun () -> nth [ () ] (-1));
      (fun () -> !!(nth_opt [] (-1))); (fun () -> !!(init (-1) Fun.id));
      (fun () -> iter2 skip2 [ 1 ] []); (fun () -> !!(map2 skip2 [ 1 ] []));
      (fun () -> !!(rev_map2 skip2 [ 1 ] [])); (fun () -> !!(combine [] [ 1 ]));
      (fun () -> fold_left2 (fun () -> skip2) () [ 1 ] []);
      (fun () -> fold_right2 (fun _ -> skip2) [ 1 ] [] ());
      (fun () -> !!(for_all2 yes2 [ 1 ] [])); (fun () -> !!(exists2 no2 [ 1 ] []));
      (fun () -> assoc 1 []); (fun () -> !!(take (-1) [ 1 ])) ]

let () =
  let open Array in
  let a = [| 1; 2 |] in
  cases "Array"
    [ (fun () -> !!(init (-1) Fun.id)); (fun () -> !!(init max_int Fun.id));
      (fun () -> !!(make_matrix (-1) 1 0)); (fun () -> !!(make_matrix 0 (-1) 0));
      (fun () -> !!(init_matrix (-1) 1 skip2)); (fun () -> !!(init_matrix 0 (-1) skip2));
      (fun () -> !!(sub a 1 2)); (fun () -> !!(sub a 1 max_int));
      (fun () -> fill a (-1) 1 0); (fun () -> blit a 0 a 1 2);
      (fun () -> iter2 skip2 a [||]); (fun () -> !!(map2 skip2 a [||]));
      (fun () -> !!(for_all2 yes2 a [||])); (fun () -> !!(exists2 no2 a [||]));
      (fun () -> !!(combine a [||])); (fun () -> shuffle ~rand:Fun.id a);
      (fun () -> shuffle ~rand:(fun _ -> -1) a) ]

let () =
  let open Iarray in
  let a = of_list [ 1; 2 ] and none = of_list [] in
  cases "Iarray"
    [ (fun () -> !!(init (-1) Fun.id)); (fun () -> !!(sub a ~pos:1 ~len:2));
      (fun () -> iter2 skip2 a none); (fun () -> !!(map2 skip2 a none));
      (fun () -> !!(for_all2 yes2 a none)); (fun () -> !!(exists2 no2 a none));
      (fun () -> !!(combine a none)) ]

let () =
  let open Float.Array in
  let a = make 2 0. and none = create 0 and zero _ _ = 0. in
  cases "Float.Array"
    [ (fun () -> !!(init (-1) float)); (fun () -> !!(make (-1) 0.));
      (fun () -> !!(create (-1))); (fun () -> !!(get a 2));
      (fun () -> !!(make_matrix (-1) 1 0.)); (fun () -> !!(make_matrix 0 (-1) 0.));
      (fun () -> !!(init_matrix (-1) 1 zero)); (fun () -> !!(init_matrix 0 (-1) zero));
      (fun () -> !!(sub a 1 2)); (fun () -> fill a (-1) 1 0.); (fun () -> blit a 0 a 1 2);
      (fun () -> iter2 skip2 a none); (fun () -> !!(map2 zero a none));
      (fun () -> shuffle ~rand:Fun.id a); (fun () -> !!(init max_int float)) ]

let () =
  cases "scalars"
    [ (fun () -> !!(Seq.init (-1) Fun.id ())); (fun () -> !!(Seq.take (-1) Seq.empty ()));
      (fun () -> !!(Seq.drop (-1) Seq.empty ())); (fun () -> Option.get None);
      (fun () -> Result.get_ok (Error 1)); (fun () -> Result.get_ok' (Error "why"));
      (fun () -> Result.get_error (Ok 1)); (fun () -> Result.error_to_failure (Error "why"));
      (fun () -> Either.get_left (Right 1)); (fun () -> Either.get_right (Left 1));
      (fun () -> !!(Char.chr 256)); (fun () -> !!(Char.Ascii.digit_to_int '\n'));
      (fun () -> !!(Char.Ascii.hex_digit_to_int 'g')); (fun () -> !!Uchar.(succ max));
      (fun () -> !!Uchar.(pred min)); (fun () -> !!(Uchar.of_int 0xD800));
      (fun () -> !!(Uchar.of_int (-1))); (fun () -> !!Uchar.(to_char (of_int 0x1AB)));
      (fun () -> !!(Int32.unsigned_div 1l 0l)); (fun () -> !!(Int64.unsigned_rem 1L 0L));
      (fun () -> Queue.(pop (create ()))); (fun () -> Queue.(drop (create ())));
      (fun () -> Stack.(top (create ()))); (fun () -> Stack.(drop (create ()))) ]

let () =
  let open String in
  cases "String"
    [ (fun () -> !!(make (-1) 'a')); (fun () -> !!(init (-1) Char.chr));
      (fun () -> !!(sub "ab" 1 2)); (fun () -> blit "ab" 0 Bytes.empty 0 1);
      (fun () -> !!(index_from "ab" 3 'a')); (fun () -> !!(index_from_opt "ab" 3 'a'));
      (fun () -> !!(rindex_from "ab" 2 'a')); (fun () -> !!(rindex_from_opt "ab" (-2) 'a'));
      (fun () -> !!(contains_from "ab" 3 'a')); (fun () -> !!(rcontains_from "ab" (-1) 'a'));
      (fun () -> !!(index_from "ab" 2 'a')); (fun () -> !!(rindex_from "ab" (-1) 'a'));
      (fun () -> !!(get_utf_8_uchar "ab" 2)); (fun () -> !!(get_utf_16be_uchar "ab" 2));
      (fun () -> !!(get_utf_16le_uchar "ab" (-1))); (fun () -> !!(get_int32_le "ab" 0)) ]

let () =
  let open Bytes in
  let b = of_string "ab" and u = Uchar.rep in
  cases "Bytes"
    [ (fun () -> !!(sub b 1 2)); (fun () -> !!(sub_string b 1 2));
      (fun () -> !!(extend b (-2) (-1))); (fun () -> !!(extend b max_int 1));
      (fun () -> !!(extend b min_int min_int)); (fun () -> !!(extend b max_int (-max_int)));
      (fun () -> !!(extend b min_int max_int));
      (fun () -> fill b 1 2 'a'); (fun () -> blit b 1 b 0 2); (fun () -> blit_string "a" 1 b 0 1);
      (fun () -> !!(index_from b 3 'a')); (fun () -> !!(index_from_opt b 3 'a'));
      (fun () -> !!(rindex_from b 2 'a')); (fun () -> !!(rindex_from_opt b 2 'a'));
      (fun () -> !!(contains_from b 3 'a')); (fun () -> !!(rcontains_from b 2 'a'));
      (fun () -> !!(set_utf_8_uchar b 2 u)); (fun () -> !!(set_utf_8_uchar b (-1) u));
      (fun () -> !!(set_utf_8_uchar b 2 Uchar.min)); (fun () -> !!(set_utf_8_uchar b 9 u));
      (fun () -> !!(set_utf_16be_uchar b 2 u)); (fun () -> !!(set_utf_16le_uchar b (-1) u));
      (fun () -> set_int16_be b 1 0) ]

let () =
  let open Buffer in
  let b = of_seq (String.to_seq "ab") in
  cases "Buffer"
    [ (fun () -> !!(sub b 1 2)); (fun () -> blit b 0 Bytes.empty 0 1); (fun () -> !!(nth b 2));
      (fun () -> truncate b 3); (fun () -> add_substring b "a" 1 1);
      (fun () -> add_subbytes b Bytes.empty 0 1); (fun () -> add_channel b stdin (-1));
      (fun () -> add_channel b stdin max_int); (fun () -> !!(create (-1))) ];
  let substitute pattern () =
    clear b;
    Fun.protect ~finally:(fun () -> Printf.printf "%S " (contents b)) @@ fun () ->
    add_substitute b (Printf.sprintf "<%s>") pattern
  in
  List.iter
    (fun pattern -> case pattern (substitute pattern))
    [ "a$b c"; "$"; "a$"; "$ a"; "$$a"; "${a{b}c}d"; "$(a(b)"; "x${"; "$()"; "\\$a"; "\\\\$a";
      "a\\"; "\\a"; "$a\\$b"; "$a$b"; "$_1-"; "$(a})"; "\\\\"; "$\\$" ]

let () =
  let open Dynarray in
  let two () = of_list [ 1; 2 ] in
  let growing use () =
    let a = two () in
    use (fun _ -> if length a = 2 then add_last a 0) a
  in
  let no f x = f x; false and yes f x = f x; true and none f x = f x; None in
  cases "Dynarray"
    [ (fun () -> !!(make (-1) 0)); (fun () -> !!(init (-1) Fun.id));
      (fun () -> !!(get (two ()) 2)); (fun () -> get (create ()) 0);
      (fun () -> !!(get (two ()) (-1))); (fun () -> set (two ()) 2 0);
      (fun () -> let a = two () in remove_last a; !!(get a 1));
      (fun () -> let a = two () in clear a; set a 1 0);
      (fun () -> get_last (create ())); (fun () -> pop_last (create ()));
      (fun () -> truncate (two ()) (-1)); (fun () -> ensure_capacity (two ()) (-1));
      (fun () -> ensure_capacity (two ()) max_int); (fun () -> set_capacity (two ()) (-1));
      (fun () -> ensure_extra_capacity (two ()) (-3)); (fun () -> !!(make max_int 0));
      (fun () -> set (two ()) (-1) 0);
      (fun () -> let a = two () in append a a);
      (fun () -> blit ~src:(two ()) ~src_pos:0 ~dst:(two ()) ~dst_pos:0 ~len:(-1));
      (fun () -> blit ~src:(two ()) ~src_pos:1 ~dst:(two ()) ~dst_pos:0 ~len:2);
      (fun () -> blit ~src:(two ()) ~src_pos:0 ~dst:(two ()) ~dst_pos:3 ~len:1);
      (fun () -> !!(exists2 no2 (two ()) (create ())));
      (fun () -> !!(for_all2 yes2 (two ()) (create ())));
      (fun () -> let a = two () in iter (fun _ -> clear a) a);
      (fun () -> !!(unsafe_to_iarray ~capacity:(-1) ignore));
      growing iter; growing (fun f -> iteri (fun _ -> f));
      growing (fun f a -> !!(map f a)); growing (fun f a -> !!(mapi (fun _ -> f) a));
      growing (fun f -> fold_left (fun () -> f) ());
      growing (fun f a -> fold_right (fun x () -> f x) a ());
      growing (fun f a -> !!(filter (no f) a)); growing (fun f a -> !!(filter_map (none f) a));
      growing (fun f a -> !!(exists (yes f) a)); growing (fun f a -> !!(for_all (no f) a));
      growing (fun f a -> !!(exists2 (fun _ -> no f) a a));
      growing (fun f a -> !!(for_all2 (fun _ -> yes f) a a));
      growing (fun f a -> !!(find_opt (no f) a)); growing (fun f a -> !!(find_index (no f) a));
      growing (fun f a -> !!(find_map (none f) a));
      growing (fun f a -> !!(find_mapi (fun _ -> none f) a));
      growing (fun f a -> !!(equal (fun _ -> yes f) a a));
      growing (fun f a -> !!(compare (fun x _ -> f x; 0) a a));
      growing (fun f a -> Seq.iter f (to_seq a)); growing (fun f a -> Seq.iter f (to_seq_rev a)) ]

module Min = Pqueue.MakeMin (Int)
module Max = Pqueue.MakeMax (Int)

let () =
  let open Weak in
  let w = create 2 in
  cases "Weak and Pqueue"
    [ (fun () -> !!(create (-1))); (fun () -> !!(create max_int));
      (fun () -> set w 2 None); (fun () -> !!(get w 2));
      (fun () -> !!(get_copy w (-1))); (fun () -> !!(check w 2));
      (fun () -> fill w 1 2 (Some 1)); (fun () -> blit w 1 w 0 2);
      (fun () -> !!Min.(get_min_elt (create ()))); (fun () -> !!Max.(get_max_elt (create ())));
      (fun () -> Min.(remove_min (create ()))) ]
