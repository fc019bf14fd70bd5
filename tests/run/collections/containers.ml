(* Queues, stacks and dynamic arrays against lists; weak containers against the collector. *)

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

let () =
  let q = Queue.create () and other = Queue.create () and model = ref [] and spare = ref [] in
  for step = 1 to 20_000 do
    let x = float step in
    (match random 100 with
    | 0 -> Queue.transfer other q; model := !model @ !spare; spare := []
    | 1 -> Queue.transfer q other; spare := !spare @ !model; model := []
    | 2 when step mod 4 = 0 -> Queue.clear q; model := []
    | 3 -> assert (List.of_seq (Queue.to_seq (Queue.copy q)) = !model)
    | 4 -> assert (Queue.fold (Fun.flip List.cons) [] other = List.rev !spare)
    | n when n < 55 -> Queue.add x q; model := !model @ [ x ]
    | _ ->
      assert (Queue.take_opt q = List.nth_opt !model 0);
      model := List.drop 1 !model);
    assert (Queue.length q = List.length !model && Queue.peek_opt q = List.nth_opt !model 0)
  done;
  for count = 0 to 20 do
    let q = Queue.of_seq (Seq.init count Fun.id) in
    Queue.iter (fun x -> note x; if x < 40 && x mod 5 > 0 then Queue.add (x + 9) q) q
  done;
  report "queue"

let () =
  let stack = Stack.of_seq (Seq.init 5 Fun.id) in
  let copy = Stack.copy stack in
  Stack.drop stack;
  note (Stack.pop stack);
  List.iter (fun s -> note (Stack.length s); Stack.iter note s) [ stack; copy ];
  report "stack"

let () =
  let a = Dynarray.create () and model = ref [] in
  for step = 1 to 5_000 do
    let x = float step and n = random (1 + Dynarray.length a) in
    (match random 40 with
    | 0 -> Dynarray.truncate a n; model := List.take n !model
    | 1 -> Dynarray.fit_capacity a
    | 2 -> Dynarray.append a (Dynarray.make 3 x); model := !model @ [ x; x; x ]
    | 3 ->
      Dynarray.blit ~src:a ~src_pos:0 ~dst:a ~dst_pos:n ~len:(n / 2);
      model := List.take n !model @ List.take (n / 2) !model @ List.drop (n + (n / 2)) !model
    | k when k < 12 ->
      Dynarray.remove_last a;
      model := List.take (List.length !model - 1) !model
    | _ -> Dynarray.add_last a x; model := !model @ [ x ]);
    assert (Dynarray.to_list a = !model && Dynarray.to_array a = Array.of_list !model);
    assert (List.of_seq (Dynarray.to_seq_rev a) = List.rev !model);
    note (Dynarray.capacity a)
  done;
  report "dynarray"

module Strings = Weak.Make (String)
module By_string = Ephemeron.K1.Make (String)
module By_pair = Ephemeron.K2.Make (String) (String)
module By_array = Ephemeron.Kn.Make (String)

let () =
  let kept = Array.init 100 string_of_int and set = Strings.create 0 in
  let one = By_string.create 0 and two = By_pair.create 0 and many = By_array.create 0 in
  let[@inline never] fill () =
    for i = 0 to 999 do
      let key = if i mod 10 = 0 then kept.(i / 10) else string_of_int (-i) in
      assert (Strings.merge set key == key);
      By_string.add one key (ref key);
      By_pair.replace two (kept.(0), key) i;
      By_array.add many [| key; kept.(1); kept.(2) |] i
    done
  in
  fill ();
  Gc.full_major ();
  By_string.clean one;
  Printf.printf "alive %d %d %d %d\n" (Strings.count set) (By_string.length one)
    (By_pair.stats_alive two).num_bindings (By_array.stats_alive many).num_bindings;
  Array.iteri
    (fun i key ->
      let twin = string_of_int i in
      assert (Strings.merge set twin == key && !(By_string.find one twin) == key);
      assert (By_pair.find two ("0", twin) = 10 * i && By_array.mem many [| twin; "1"; "2" |]);
      Strings.remove set twin;
      assert (not (Strings.mem set key)))
    kept;
  ignore (Sys.opaque_identity kept)

(* A container lets go of what was removed from it. *)
let () =
  let q = Queue.create () and a = Dynarray.create () and table = Hashtbl.create 0 in
  let watch = Weak.create 1 in
  let[@inline never] pass_through () =
    let x = Sys.opaque_identity (ref 0) in
    Weak.set watch 0 (Some x);
    Queue.add x q;
    Queue.drop q;
    Dynarray.add_last a x;
    Dynarray.remove_last a;
    Hashtbl.add table x x;
    Hashtbl.remove table x
  in
  pass_through ();
  Gc.full_major ();
  Printf.printf "retained %b\n" (Weak.check watch 0);
  ignore (Sys.opaque_identity (q, a, table))

let () =
  let id : int Type.Id.t = Type.Id.make () and other : int Type.Id.t = Type.Id.make () in
  assert (Type.Id.provably_equal id id = Some Equal && Type.Id.provably_equal id other = None);
  assert (Type.Id.uid id <> Type.Id.uid other)
