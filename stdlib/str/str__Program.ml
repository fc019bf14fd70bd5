module Syntax = Str__Syntax

type instruction =
  | Char of char
  | Set of Syntax.set
  | Run of { set : Syntax.set; at_least : int; gives_back : bool }
  | Fork of { guard : Syntax.set; otherwise : int }
  | Jump of int
  | Mark of int
  | Unmark of int
  | Moved_since of int
  | Same_as_group of int
  | Line_start
  | Line_end
  | Word_boundary
  | Accept

type t = {
  code : instruction array;
  groups : int;
  registers : int;
  starters : Syntax.set;
  sole_starter : char option;
}

let rec may_be_empty : Syntax.t -> bool = function
  | Char _ | Set _ -> false
  | Sequence items -> List.for_all may_be_empty items
  | Choice (left, right) -> may_be_empty left || may_be_empty right
  | Plus body | Group (_, body) -> may_be_empty body
  | Optional _ | Star _ | Same_as_group _ | Line_start | Line_end | Word_boundary -> true

(* Guards and [gives_back] are left for [refine] to fill in. *)
let generate tree ~groups =
  let code = Dynarray.create () and registers = ref (2 * groups) in
  let add instruction = Dynarray.add_last code instruction in
  let here () = Dynarray.length code in
  let fork body =
    let place = here () in
    add Accept;
    body ();
    Dynarray.set code place (Fork { guard = ""; otherwise = here () })
  in
  let run set at_least = add (Run { set; at_least; gives_back = true }) in
  let rec emit : Syntax.t -> unit = function
    | Char c -> add (Char c)
    | Set set -> add (Set set)
    | Sequence items -> List.iter emit items
    | Choice (left, right) ->
        let exit = ref 0 in
        fork (fun () ->
            emit left;
            exit := here ();
            add Accept);
        emit right;
        Dynarray.set code !exit (Jump (here ()))
    | Optional body -> fork (fun () -> emit body)
    | Star (Char c) -> run (Syntax.set_of (Char.equal c)) 0
    | Plus (Char c) -> run (Syntax.set_of (Char.equal c)) 1
    | Star (Set set) -> run set 0
    | Plus (Set set) -> run set 1
    | Star body -> fork (fun () -> loop body ~first:(fun register -> Mark register))
    | Plus body -> loop body ~first:(fun register -> Unmark register)
    | Group (number, body) ->
        add (Mark (2 * number));
        emit body;
        add (Mark ((2 * number) + 1))
    | Same_as_group number -> add (Same_as_group number)
    | Line_start -> add Line_start
    | Line_end -> add Line_end
    | Word_boundary -> add Word_boundary
  (* Every round must consume something, except the first of a [Plus]. *)
  and loop body ~first =
    let register = !registers and checked = may_be_empty body in
    let check instruction = if checked then add instruction in
    if checked then incr registers;
    check (first register);
    let start = here () in
    emit body;
    check (Moved_since register);
    fork (fun () ->
        check (Mark register);
        add (Jump start))
  in
  emit tree;
  add Accept;
  (Dynarray.to_array code, !registers)

(* A superset of the characters at which the code from [start] can succeed. Giving up after a few
   instructions keeps compilation linear, and ends the search on loops. *)
let starters code start =
  let members = Bytes.make 256 '\000' and budget = ref 200 in
  let add c = Bytes.set members (Char.code c) '\001' in
  let add_all set =
    for word = 0 to 31 do
      let at = 8 * word in
      let union = Int64.logor (Bytes.get_int64_le members at) (String.get_int64_le set at) in
      Bytes.set_int64_le members at union
    done
  in
  let rec visit pc =
    decr budget;
    match if !budget < 0 then Accept else code.(pc) with
    | Char c -> add c
    | Set set -> add_all set
    | Run { set; at_least; _ } ->
        add_all set;
        if at_least = 0 then visit (pc + 1)
    | Fork { otherwise; _ } ->
        visit (pc + 1);
        visit otherwise
    | Jump target -> visit target
    | Line_end -> add '\n'
    | Mark _ | Unmark _ | Moved_since _ | Line_start | Word_boundary -> visit (pc + 1)
    | Accept | Same_as_group _ -> Bytes.fill members 0 256 '\001'
  in
  visit start;
  Bytes.unsafe_to_string members

let overlap first second =
  let rec from at =
    at < 256
    && (Int64.logand (String.get_int64_le first at) (String.get_int64_le second at) <> 0L
       || from (at + 8))
  in
  from 0

let refine code pc = function
  | Fork fork -> Fork { fork with guard = starters code (pc + 1) }
  | Run run -> Run { run with gives_back = overlap run.set (starters code (pc + 1)) }
  | other -> other

let compile ~fold_case source =
  let tree, groups = Syntax.parse ~fold_case source in
  let code, registers = generate tree ~groups in
  let starters = starters code 0 in
  let sole_starter =
    match String.index_opt starters '\001' with
    | Some first when first = String.rindex starters '\001' -> Some (Char.chr first)
    | _ -> None
  in
  { code = Array.mapi (refine code) code; groups; registers; starters; sole_starter }
