type set = string

type t =
  | Char of char
  | Set of set
  | Sequence of t list
  | Choice of t * t
  | Optional of t
  | Star of t
  | Plus of t
  | Group of int * t
  | Same_as_group of int
  | Line_start
  | Line_end
  | Word_boundary

let set_of member =
  String.init 256 (fun code -> if member (Char.unsafe_chr code) then '\001' else '\000')

let[@inline] mem set c = String.unsafe_get set (Char.code c) <> '\000'

let other_case = function
  | '\215' | '\247' as sign -> sign
  | ('A' .. 'Z' | 'a' .. 'z' | '\192' .. '\222' | '\224' .. '\254') as c ->
      Char.chr (Char.code c lxor 32)
  | c -> c

type parser = {
  source : string;
  fold_case : bool;
  mutable at : int;
  mutable groups : int;
  mutable highest_reference : int;
}

let ahead parser distance =
  let at = parser.at + distance in
  if at < String.length parser.source then Some parser.source.[at] else None

let sees_escaped parser c = ahead parser 0 = Some '\\' && ahead parser 1 = Some c
let advance parser count = parser.at <- parser.at + count

let accept parser c =
  let found = ahead parser 0 = Some c in
  if found then advance parser 1;
  found

let accept_escaped parser c =
  let found = sees_escaped parser c in
  if found then advance parser 2;
  found

let literal parser c =
  let other = other_case c in
  if parser.fold_case && other <> c then Set (set_of (fun x -> x = c || x = other)) else Char c

(* A bracket that comes first is a member, and so is a dash that comes last. *)
let bracket parser =
  let negated = accept parser '^' and members = Bytes.make 256 '\000' in
  let add low high = if low <= high then Bytes.fill members low (high - low + 1) '\001' in
  let rec items () =
    (match (ahead parser 0, ahead parser 1, ahead parser 2) with
    | None, _, _ -> failwith "[ class not closed by ]"
    | Some low, Some '-', Some high when high <> ']' ->
        add (Char.code low) (Char.code high);
        advance parser 3
    | Some c, _, _ ->
        add (Char.code c) (Char.code c);
        advance parser 1);
    if not (accept parser ']') then items ()
  in
  items ();
  let listed = Bytes.unsafe_to_string members in
  let either_case c = mem listed c || mem listed (other_case c) in
  let set = if parser.fold_case then set_of either_case else listed in
  Set (if negated then set_of (fun c -> not (mem set c)) else set)

let rec alternatives parser =
  let first = sequence parser [] in
  if accept_escaped parser '|' then Choice (first, alternatives parser) else first

and sequence parser items =
  if ahead parser 0 = None || sees_escaped parser '|' || sees_escaped parser ')' then
    Sequence (List.rev items)
  else sequence parser (repetitions parser (atom parser) :: items)

and repetitions parser item =
  if accept parser '*' then repetitions parser (Star item)
  else if accept parser '+' then repetitions parser (Plus item)
  else if accept parser '?' then repetitions parser (Optional item)
  else item

and atom parser =
  let c = parser.source.[parser.at] in
  advance parser 1;
  match (c, ahead parser 0) with
  | '.', _ -> Set (set_of (fun c -> c <> '\n'))
  | '^', _ -> Line_start
  | '$', _ -> Line_end
  | '[', _ -> bracket parser
  | '\\', Some escaped ->
      advance parser 1;
      escape parser escaped
  | _ -> literal parser c

and escape parser = function
  | '(' ->
      let number = parser.groups in
      parser.groups <- number + 1;
      let body = alternatives parser in
      if not (accept_escaped parser ')') then failwith "\\( group not closed by \\)";
      Group (number, body)
  | '1' .. '9' as digit ->
      let number = Char.code digit - Char.code '0' in
      parser.highest_reference <- max number parser.highest_reference;
      Same_as_group number
  | 'b' -> Word_boundary
  | c -> literal parser c

let parse ~fold_case source =
  let parser = { source; fold_case; at = 0; groups = 1; highest_reference = 0 } in
  let tree = alternatives parser in
  if parser.at < String.length source then failwith "spurious \\) in regular expression";
  (tree, max parser.groups (parser.highest_reference + 1))
