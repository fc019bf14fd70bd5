(* Marshalled containers stay readable: those of earlier releases, and ocamlopt's hash tables. *)

let from_first_release =
  "\132\149\166\190\000\000\001D\000\000\000\024\000\000\000\176\000\000\000\157\192\208EP\208\
   \t\128\006\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\001\000\000\000\000\
   \000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\
   \000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\
   \000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\004\000\
   \000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\
   \000\000\000\005\000\000\000\000\000\000\000\000\000\000\000_\b\000\000\207\000\002\016\161\
   \252$#ashA\002\000\178G\157#elmB\003\000\000\000\000k\185\217\235\144@\004\001\0020\252\235\
   \182#oakD\003\000\000\000\001\000\178G\157#elmE\0025\004x\160#yewF@@@@@@@@@@@@@@@@@@@@@@@\
   @@@@@@@@@@QF@P\176E\192\192@ABCAD\144\192\b\000\000#\000DE@@@@@@@B@\004\002\176\160,text\000\
   \000\000\003\000\000\000\000DD\160)\000\000\000\000\000\000\000\000\000A\160C\b\000\000#\000\
   ABC\004\017\004\017\004\017\004\017\004\017"

let from_ocamlopt =
  "\132\149\166\190\000\000\0005\000\000\000\011\000\000\0002\000\000\0002\192E\b\000\000C\000\
   \176#yewF@@@@\176#ashA@@\176#oakD@@@@@@@\176#elmE\176\004\002B@@@@P"

let show table =
  Hashtbl.iter (Printf.printf "%s=%d ") table;
  Printf.printf "(%d)\n" (Hashtbl.length table)

let exercise (load : unit -> (string, int) Hashtbl.t) =
  let after change =
    let table = load () in
    change table;
    Hashtbl.replace table "box" (List.length (Hashtbl.find_all table "elm"));
    show table
  in
  show (load ());
  show (Hashtbl.rebuild (load ()));
  after (fun table -> Hashtbl.remove (Hashtbl.copy table) "ash");
  after (fun table -> Hashtbl.remove table "elm");
  after (Hashtbl.filter_map_inplace (fun _ n -> if n > 1 then Some (-n) else None));
  after Hashtbl.clear;
  after (fun table ->
      for n = 1 to 100 do
        Hashtbl.add table (string_of_int n) n
      done;
      assert (Hashtbl.find (Hashtbl.copy table) "oak" = 4);
      Hashtbl.reset table)

let released () : (string, int) Hashtbl.t * int Queue.t * Buffer.t * int Dynarray.t =
  Marshal.from_string from_first_release 0

let () =
  exercise (fun () -> Marshal.from_string from_ocamlopt 0);
  exercise (fun () -> match released () with table, _, _, _ -> table);
  let _, queue, buffer, array = released () in
  Queue.add 6 queue;
  Buffer.add_string buffer " and more";
  Dynarray.add_last array 4;
  Queue.iter print_int queue;
  Dynarray.iter print_int array;
  print_endline (Buffer.contents buffer)
