(* Branches whose arms mirror each other, which become conditional moves. *)

type tree = Leaf | Node of { left : tree; key : int * string; right : tree; height : int }

let height = function Leaf -> 0 | Node n -> n.height
let node left key right = Node { left; key; right; height = 1 + max (height left) (height right) }

let rec insert key = function
  | Leaf -> node Leaf key Leaf
  | Node n as tree ->
    let order = compare key n.key in
    if order < 0 then node (insert key n.left) n.key n.right
    else if order > 0 then node n.left n.key (insert key n.right)
    else tree

let rec split pivot = function
  | Leaf -> (Leaf, Leaf)
  | Node n ->
    if pivot <= fst n.key then
      let below, above = split pivot n.left in
      (below, node above n.key n.right)
    else
      let below, above = split pivot n.right in
      (node n.left n.key below, above)

let rec keys = function Leaf -> [] | Node n -> keys n.left @ (fst n.key :: keys n.right)

let rec merge xs ys =
  match (xs, ys) with
  | [], rest | rest, [] -> rest
  | (x : int) :: more_xs, y :: more_ys ->
    if x <= y then x :: merge more_xs ys else y :: merge xs more_ys

let partition_into (source : int array) pivot low high =
  let lows = ref 0 and highs = ref 0 in
  Array.iter
    (fun x ->
      if x < pivot then begin
        low.(!lows) <- x;
        incr lows
      end
      else begin
        high.(!highs) <- x;
        incr highs
      end)
    source

let show list = print_endline (String.concat " " (List.map string_of_int list))

let () =
  let numbers = List.init 40 (fun i -> i * i * 7 mod 53) in
  let tree = List.fold_left (fun tree n -> insert (n, string_of_int n) tree) Leaf numbers in
  let below, above = split 25 tree in
  show [ height tree; height below; height above ];
  show (merge (keys above) (keys below));
  let low = Array.make 40 0 and high = Array.make 5 0 in
  (try partition_into (Array.of_list numbers) 25 low high
   with Invalid_argument why -> print_endline why);
  show (Array.to_list high)
