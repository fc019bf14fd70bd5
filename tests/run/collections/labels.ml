(* The labelled modules share their types and behaviour with the plain ones. *)

open StdLabels
open MoreLabels
module Ints = Map.Make (Int)

let () =
  let words = String.split_on_char ~sep:' ' "the quick brown fox" in
  let table = Hashtbl.create 4 in
  List.iteri words ~f:(fun data key -> Hashtbl.replace table ~key ~data);
  print_int (Stdlib.Hashtbl.find table "fox");
  let by_index =
    Hashtbl.fold table ~init:Ints.empty ~f:(fun ~key ~data -> Ints.add ~key:data ~data:key)
  in
  Ints.iter by_index ~f:(fun ~key ~data -> print_string (String.sub data ~pos:0 ~len:key));
  let bytes = Bytes.make 3 '-' in
  Bytes.blit_string ~src:"ab" ~src_pos:0 ~dst:bytes ~dst_pos:1 ~len:2;
  print_bytes bytes;
  print_int (Array.fold_left (Array.init 4 ~f:succ) ~init:0 ~f:( + ));
  print_float Float.ArrayLabels.(fold_left (init 4 ~f:float) ~init:0. ~f:( +. ))
