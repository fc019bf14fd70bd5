module type OrderedType = sig
  type t
  val compare : t -> t -> int
end

module type S = sig
  type key
  type !+'a t
  val empty : 'a t
  val add : key -> 'a -> 'a t -> 'a t
  val add_to_list : key -> 'a -> 'a list t -> 'a list t
  val update : key -> ('a option -> 'a option) -> 'a t -> 'a t
  val singleton : key -> 'a -> 'a t
  val remove : key -> 'a t -> 'a t
  val merge : (key -> 'a option -> 'b option -> 'c option) -> 'a t -> 'b t -> 'c t
  val union : (key -> 'a -> 'a -> 'a option) -> 'a t -> 'a t -> 'a t
  val cardinal : 'a t -> int
  val bindings : 'a t -> (key * 'a) list
  val min_binding : 'a t -> (key * 'a)
  val min_binding_opt : 'a t -> (key * 'a) option
  val max_binding : 'a t -> (key * 'a)
  val max_binding_opt : 'a t -> (key * 'a) option
  val choose : 'a t -> (key * 'a)
  val choose_opt : 'a t -> (key * 'a) option
  val find : key -> 'a t -> 'a
  val find_opt : key -> 'a t -> 'a option
  val find_first : (key -> bool) -> 'a t -> key * 'a
  val find_first_opt : (key -> bool) -> 'a t -> (key * 'a) option
  val find_last : (key -> bool) -> 'a t -> key * 'a
  val find_last_opt : (key -> bool) -> 'a t -> (key * 'a) option
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  val map : ('a -> 'b) -> 'a t -> 'b t
  val mapi : (key -> 'a -> 'b) -> 'a t -> 'b t
  val filter : (key -> 'a -> bool) -> 'a t -> 'a t
  val filter_map : (key -> 'a -> 'b option) -> 'a t -> 'b t
  val partition : (key -> 'a -> bool) -> 'a t -> 'a t * 'a t
  val split : key -> 'a t -> 'a t * 'a option * 'a t
  val is_empty : 'a t -> bool
  val mem : key -> 'a t -> bool
  val equal : ('a -> 'a -> bool) -> 'a t -> 'a t -> bool
  val compare : ('a -> 'a -> int) -> 'a t -> 'a t -> int
  val for_all : (key -> 'a -> bool) -> 'a t -> bool
  val exists : (key -> 'a -> bool) -> 'a t -> bool
  val to_list : 'a t -> (key * 'a) list
  val of_list : (key * 'a) list -> 'a t
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_rev_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_from : key -> 'a t -> (key * 'a) Seq.t
  val add_seq : (key * 'a) Seq.t -> 'a t -> 'a t
  val of_seq : (key * 'a) Seq.t -> 'a t
end

type ('k, 'd) tree =
  | Empty
  | Node of { left : ('k, 'd) tree; key : 'k; datum : 'd; right : ('k, 'd) tree; height : int }

module Node = struct
  type ('k, 'd) t = ('k, 'd) tree

  let empty = Empty
  let[@inline] is_empty tree = tree == Empty
  let[@inline] height = function Node n -> n.height | Empty -> 0
  let[@inline] left = function Node n -> n.left | Empty -> raise Not_found
  let[@inline] key = function Node n -> n.key | Empty -> raise Not_found
  let[@inline] datum = function Node n -> n.datum | Empty -> raise Not_found
  let[@inline] right = function Node n -> n.right | Empty -> raise Not_found

  let[@inline] make left entry right height =
    match entry with
    | Node { key; datum; _ } -> Node { left; key; datum; right; height }
    | Empty -> raise Not_found
end

module Tree = Stdlib__Balanced_tree.Make (Node)

let[@inline] leaf key datum = Node { left = Empty; key; datum; right = Empty; height = 1 }
let[@inline] apply f = function Node n -> f n.key n.datum | Empty -> raise Not_found
let[@inline] binding entry = apply (fun key datum -> (key, datum)) entry
let[@inline] binding_opt = function Node n -> Some (n.key, n.datum) | Empty -> None
let[@inline] datum_opt = function Node n -> Some n.datum | Empty -> None

(* A non-empty map with another binding at its root, unless the datum is there already. *)
let[@inline] with_root map key datum =
  match map with
  | Node n when n.datum != datum -> Node { n with key; datum }
  | _ -> map

let join_if_bound left key datum right =
  match datum with
  | Some datum -> Tree.join left (leaf key datum) right
  | None -> Tree.concat left right

module Make (Ord : OrderedType) = struct
  type key = Ord.t
  type 'a t = (key, 'a) tree

  let empty = Empty
  let is_empty = Node.is_empty
  let singleton = leaf
  let cardinal = Tree.cardinal

  (* Single bindings *)

  let mem key map = not (is_empty (Tree.locate Ord.compare key map))
  let find key map = Node.datum (Tree.locate Ord.compare key map)
  let find_opt key map = datum_opt (Tree.locate Ord.compare key map)
  let find_first p map = binding (Tree.first_such p map)
  let find_first_opt p map = binding_opt (Tree.first_such p map)
  let find_last p map = binding (Tree.last_such p map)
  let find_last_opt p map = binding_opt (Tree.last_such p map)
  let min_binding map = binding (Tree.first map)
  let min_binding_opt map = binding_opt (Tree.first map)
  let max_binding map = binding (Tree.last map)
  let max_binding_opt map = binding_opt (Tree.last map)
  let choose = min_binding
  let choose_opt = min_binding_opt

  let rec add key datum map =
    match map with
    | Empty -> leaf key datum
    | Node n ->
      let order = Ord.compare key n.key in
      if order < 0 then Tree.with_left map (add key datum n.left)
      else if order > 0 then Tree.with_right map (add key datum n.right)
      else with_root map key datum

  let rec update key f map =
    match map with
    | Empty -> ( match f None with Some datum -> leaf key datum | None -> Empty)
    | Node n -> (
      let order = Ord.compare key n.key in
      if order < 0 then Tree.with_left map (update key f n.left)
      else if order > 0 then Tree.with_right map (update key f n.right)
      else
        match f (Some n.datum) with
        | Some datum -> with_root map key datum
        | None -> Tree.without_root map)

  let add_to_list key x map = update key (fun old -> Some (x :: Option.value old ~default:[])) map
  let remove key map = Tree.remove Ord.compare key map

  (* Two maps. The shorter tree is split at the root of the taller. *)

  let split key map =
    let below, at, above = Tree.split Ord.compare key map in
    (below, datum_opt at, above)

  (* [f] meets the keys in decreasing order. *)
  let rec merge f a b =
    match (a, b) with
    | Node n, _ when n.height >= Node.height b ->
      let below, other, above = split n.key b in
      let right = merge f n.right above in
      let datum = f n.key (Some n.datum) other in
      join_if_bound (merge f n.left below) n.key datum right
    | _, Node n ->
      let below, other, above = split n.key a in
      let right = merge f above n.right in
      let datum = f n.key other (Some n.datum) in
      join_if_bound (merge f below n.left) n.key datum right
    | _, Empty -> Empty

  (* [f] meets each root after both its subtrees. *)
  let rec union f a b =
    match (a, b) with
    | Empty, other | other, Empty -> other
    | Node n, _ when n.height >= Node.height b -> (
      let below, other, above = split n.key b in
      let left = union f n.left below in
      let right = union f n.right above in
      match other with
      | Some other -> join_if_bound left n.key (f n.key n.datum other) right
      | None -> Tree.join left a right)
    | _, Node n -> (
      let below, other, above = split n.key a in
      let left = union f below n.left in
      let right = union f above n.right in
      match other with
      | Some other -> join_if_bound left n.key (f n.key other n.datum) right
      | None -> Tree.join left b right)

  let compare compare_data a b =
    let compare_entries x y =
      let order = Ord.compare (Node.key x) (Node.key y) in
      if order = 0 then compare_data (Node.datum x) (Node.datum y) else order
    in
    Tree.compare compare_entries a b

  let equal eq a b = compare (fun x y -> if eq x y then 0 else 1) a b = 0

  (* Traversal *)

  let fold f map acc =
    Tree.fold (fun entry acc -> f (Node.key entry) (Node.datum entry) acc) map acc

  let iter f map = Tree.fold (fun entry () -> apply f entry) map ()
  let exists p map = Tree.exists (fun entry -> apply p entry) map
  let for_all p map = not (Tree.exists (fun entry -> not (apply p entry)) map)
  let filter p map = Tree.filter (fun entry -> apply p entry) map
  let partition p map = Tree.partition (fun entry -> apply p entry) map

  let rec mapi f = function
    | Empty -> Empty
    | Node { left; key; datum; right; height } ->
      let left = mapi f left in
      let datum = f key datum in
      Node { left; key; datum; right = mapi f right; height }

  let rec filter_map f = function
    | Empty -> Empty
    | Node n ->
      let left = filter_map f n.left in
      let datum = f n.key n.datum in
      join_if_bound left n.key datum (filter_map f n.right)

  let map f map = mapi (fun _ datum -> f datum) map

  (* Conversion *)

  let bindings map = Tree.to_list binding map
  let to_list = bindings
  let to_seq map = Tree.to_seq binding map
  let to_rev_seq map = Tree.to_rev_seq binding map
  let to_seq_from key map = Tree.to_seq_from Ord.compare binding key map
  let add_binding map (key, datum) = add key datum map
  let of_list bindings = List.fold_left add_binding Empty bindings
  let add_seq bindings map = Seq.fold_left add_binding map bindings
  let of_seq bindings = add_seq bindings Empty
end
