module type OrderedType = sig
  type t
  val compare : t -> t -> int
end

module type S = sig
  type elt
  type t
  val empty : t
  val add : elt -> t -> t
  val singleton : elt -> t
  val remove : elt -> t -> t
  val union : t -> t -> t
  val inter : t -> t -> t
  val disjoint : t -> t -> bool
  val diff : t -> t -> t
  val cardinal : t -> int
  val elements : t -> elt list
  val min_elt : t -> elt
  val min_elt_opt : t -> elt option
  val max_elt : t -> elt
  val max_elt_opt : t -> elt option
  val choose : t -> elt
  val choose_opt : t -> elt option
  val find : elt -> t -> elt
  val find_opt : elt -> t -> elt option
  val find_first : (elt -> bool) -> t -> elt
  val find_first_opt : (elt -> bool) -> t -> elt option
  val find_last : (elt -> bool) -> t -> elt
  val find_last_opt : (elt -> bool) -> t -> elt option
  val iter : (elt -> unit) -> t -> unit
  val fold : (elt -> 'acc -> 'acc) -> t -> 'acc -> 'acc
  val map : (elt -> elt) -> t -> t
  val filter : (elt -> bool) -> t -> t
  val filter_map : (elt -> elt option) -> t -> t
  val partition : (elt -> bool) -> t -> t * t
  val split : elt -> t -> t * bool * t
  val is_empty : t -> bool
  val mem : elt -> t -> bool
  val equal : t -> t -> bool
  val compare : t -> t -> int
  val subset : t -> t -> bool
  val for_all : (elt -> bool) -> t -> bool
  val exists : (elt -> bool) -> t -> bool
  val to_list : t -> elt list
  val of_list : elt list -> t
  val to_seq_from : elt -> t -> elt Seq.t
  val to_seq : t -> elt Seq.t
  val to_rev_seq : t -> elt Seq.t
  val add_seq : elt Seq.t -> t -> t
  val of_seq : elt Seq.t -> t
end

type 'k tree = Empty | Node of { left : 'k tree; key : 'k; right : 'k tree; height : int }

module Node = struct
  type ('k, _) t = 'k tree

  let empty = Empty
  let[@inline] is_empty tree = tree == Empty
  let[@inline] height = function Node n -> n.height | Empty -> 0
  let[@inline] left = function Node n -> n.left | Empty -> raise Not_found
  let[@inline] key = function Node n -> n.key | Empty -> raise Not_found
  let[@inline] right = function Node n -> n.right | Empty -> raise Not_found
  let[@inline] make left entry right height = Node { left; key = key entry; right; height }
end

module Tree = Stdlib__Balanced_tree.Make (Node)

let[@inline] leaf key = Node { left = Empty; key; right = Empty; height = 1 }
let[@inline] key_opt = function Node n -> Some n.key | Empty -> None

(* A tree of the first [count] keys of a sorted list, and the keys that remain. *)
let rec of_sorted count keys =
  if count = 0 then (Empty, keys)
  else
    match of_sorted (count / 2) keys with
    | left, key :: keys ->
      let right, keys = of_sorted (count - (count / 2) - 1) keys in
      (Node { left; key; right; height = Node.height left + 1 }, keys)
    | exhausted -> exhausted

module Make (Ord : OrderedType) = struct
  type elt = Ord.t
  type t = elt tree

  let empty = Empty
  let is_empty = Node.is_empty
  let singleton = leaf
  let cardinal = Tree.cardinal

  (* Single elements *)

  let mem x set = not (is_empty (Tree.locate Ord.compare x set))
  let find x set = Node.key (Tree.locate Ord.compare x set)
  let find_opt x set = key_opt (Tree.locate Ord.compare x set)
  let find_first p set = Node.key (Tree.first_such p set)
  let find_first_opt p set = key_opt (Tree.first_such p set)
  let find_last p set = Node.key (Tree.last_such p set)
  let find_last_opt p set = key_opt (Tree.last_such p set)
  let min_elt set = Node.key (Tree.first set)
  let min_elt_opt set = key_opt (Tree.first set)
  let max_elt set = Node.key (Tree.last set)
  let max_elt_opt set = key_opt (Tree.last set)
  let choose = min_elt
  let choose_opt = min_elt_opt

  let rec add x set =
    match set with
    | Empty -> leaf x
    | Node n ->
      let order = Ord.compare x n.key in
      if order < 0 then Tree.with_left set (add x n.left)
      else if order > 0 then Tree.with_right set (add x n.right)
      else set

  let remove x set = Tree.remove Ord.compare x set

  (* Two sets *)

  let split_at x set = Tree.split Ord.compare x set

  let split x set =
    let below, at, above = split_at x set in
    (below, not (is_empty at), above)

  (* The shorter tree is split at the root of the taller. *)
  let rec union a b =
    match (a, b) with
    | Empty, other | other, Empty -> other
    | Node _, Node { height = 1; key; _ } -> add key a
    | Node { height = 1; key; _ }, Node _ -> add key b
    | Node x, Node y when x.height >= y.height ->
      let below, _, above = split_at x.key b in
      Tree.join (union x.left below) a (union x.right above)
    | Node _, Node y ->
      let below, _, above = split_at y.key a in
      Tree.join (union below y.left) b (union above y.right)

  let rec inter a b =
    match a with
    | Node n when not (is_empty b) ->
      let below, at, above = Tree.split_under Ord.compare a b in
      let right = inter n.right above in
      let left = inter n.left below in
      if is_empty at then Tree.concat left right else Tree.join left a right
    | _ -> Empty

  let rec diff a b =
    match a with
    | Node n when not (is_empty b) ->
      let below, at, above = Tree.split_under Ord.compare a b in
      let right = diff n.right above in
      let left = diff n.left below in
      if is_empty at then Tree.join left a right else Tree.concat left right
    | _ -> a

  (* [b] is narrowed by descending, and [a] is cut to fit: heights do not matter here. *)
  let rec subset a b =
    match (a, b) with
    | Node x, Node y ->
      let order = Ord.compare x.key y.key in
      if order < 0 then subset (Node { x with right = Empty }) y.left && subset x.right b
      else if order > 0 then subset (Node { x with left = Empty }) y.right && subset x.left b
      else subset x.left y.left && subset x.right y.right
    | _ -> is_empty a

  let rec disjoint a b =
    match a with
    | Node n when not (is_empty b) ->
      a != b
      &&
      let below, at, above = Tree.split_under Ord.compare a b in
      is_empty at && disjoint n.left below && disjoint n.right above
    | _ -> true

  let compare a b = Tree.compare (fun x y -> Ord.compare (Node.key x) (Node.key y)) a b
  let equal a b = compare a b = 0

  (* Traversal *)

  let fold f set acc = Tree.fold (fun entry acc -> f (Node.key entry) acc) set acc
  let iter f set = Tree.fold (fun entry () -> f (Node.key entry)) set ()
  let exists p set = Tree.exists (fun entry -> p (Node.key entry)) set
  let for_all p set = not (Tree.exists (fun entry -> not (p (Node.key entry))) set)
  let filter p set = Tree.filter (fun entry -> p (Node.key entry)) set
  let partition p set = Tree.partition (fun entry -> p (Node.key entry)) set

  (* Joins the images of a node's parts, which need not be in order any more. *)
  let reassemble left x right =
    let is_ordered =
      (is_empty left || Ord.compare (max_elt left) x < 0)
      && (is_empty right || Ord.compare x (min_elt right) < 0)
    in
    if is_ordered then Tree.join left (leaf x) right else union left (add x right)

  let rec filter_map f set =
    match set with
    | Empty -> Empty
    | Node n -> (
      let left = filter_map f n.left in
      let image = f n.key in
      let right = filter_map f n.right in
      match image with
      | Some x when x == n.key && left == n.left && right == n.right -> set
      | Some x -> reassemble left x right
      | None when is_empty left -> right
      | None when is_empty right -> left
      | None -> reassemble left (min_elt right) (Tree.without_first right))

  let map f set = filter_map (fun x -> Some (f x)) set

  (* Conversion *)

  let elements set = Tree.to_list Node.key set
  let to_list = elements
  let to_seq set = Tree.to_seq Node.key set
  let to_rev_seq set = Tree.to_rev_seq Node.key set
  let to_seq_from x set = Tree.to_seq_from Ord.compare Node.key x set
  let add_seq seq set = Seq.fold_left (fun set x -> add x set) set seq
  let of_seq seq = add_seq seq Empty

  let of_list list =
    if List.compare_length_with list 5 <= 0 then List.fold_left (fun set x -> add x set) Empty list
    else
      let keys = List.sort_uniq Ord.compare list in
      fst (of_sorted (List.length keys) keys)
end
