module type Node = sig
  type ('k, 'd) t

  val empty : ('k, 'd) t
  val is_empty : ('k, 'd) t -> bool
  val height : ('k, 'd) t -> int
  val left : ('k, 'd) t -> ('k, 'd) t
  val key : ('k, 'd) t -> 'k
  val right : ('k, 'd) t -> ('k, 'd) t
  val make : ('k, 'd) t -> ('k, 'd) t -> ('k, 'd) t -> int -> ('k, 'd) t
end

module Make (N : Node) = struct
  open N

  (* Balancing *)

  let max_skew = 2
  let[@inline] node l entry r = make l entry r (1 + Int.max (height l) (height r))

  let rotate_right l entry r =
    let outer = left l and inner = right l in
    if height outer >= height inner then node outer l (node inner entry r)
    else node (node outer l (left inner)) inner (node (right inner) entry r)

  let rotate_left l entry r =
    let outer = right r and inner = left r in
    if height outer >= height inner then node (node l entry inner) r outer
    else node (node l entry (left inner)) inner (node (right inner) r outer)

  (* For subtrees that are at most one level out of balance. *)
  let balance l entry r =
    let skew = height l - height r in
    if skew > max_skew then rotate_right l entry r
    else if skew < -max_skew then rotate_left l entry r
    else node l entry r

  (* Most updates leave a subtree's height as it was; then its sibling is not even read. *)
  let[@inline] with_left tree l =
    if l == left tree then tree
    else if height l = height (left tree) then make l tree (right tree) (height tree)
    else balance l tree (right tree)

  let[@inline] with_right tree r =
    if r == right tree then tree
    else if height r = height (right tree) then make (left tree) tree r (height tree)
    else balance (left tree) tree r

  let rec join l entry r =
    let skew = height l - height r in
    if skew > max_skew || (skew > 0 && is_empty r) then with_right l (join (right l) entry r)
    else if skew < -max_skew || (skew < 0 && is_empty l) then with_left r (join l entry (left r))
    else node l entry r

  (* Searching *)

  let rec first tree = if is_empty tree || is_empty (left tree) then tree else first (left tree)
  let rec last tree = if is_empty tree || is_empty (right tree) then tree else last (right tree)

  let rec locate compare wanted tree =
    if is_empty tree then tree
    else
      let order = compare wanted (key tree) in
      if order = 0 then tree
      else locate compare wanted (if order < 0 then left tree else right tree)

  let rec improve_first p best tree =
    if is_empty tree then best
    else if p (key tree) then improve_first p tree (left tree)
    else improve_first p best (right tree)

  let rec improve_last p best tree =
    if is_empty tree then best
    else if p (key tree) then improve_last p tree (right tree)
    else improve_last p best (left tree)

  let first_such p tree = improve_first p empty tree
  let last_such p tree = improve_last p empty tree

  (* Removing *)

  let rec without_first tree =
    if is_empty (left tree) then right tree else with_left tree (without_first (left tree))

  let[@inline] glue combine l r =
    if is_empty l then r else if is_empty r then l else combine l (first r) (without_first r)

  let without_root tree = glue balance (left tree) (right tree)
  let concat l r = glue join l r

  let rec remove compare unwanted tree =
    if is_empty tree then tree
    else
      let order = compare unwanted (key tree) in
      if order < 0 then with_left tree (remove compare unwanted (left tree))
      else if order > 0 then with_right tree (remove compare unwanted (right tree))
      else without_root tree

  let rec split_parts compare ~wants_below ~wants_above pivot tree =
    let[@inline] split subtree = split_parts compare ~wants_below ~wants_above pivot subtree in
    if is_empty tree then (empty, empty, empty)
    else
      let order = compare pivot (key tree) in
      if order < 0 then
        let below, at, above = split (left tree) in
        (below, at, if wants_above then join above tree (right tree) else empty)
      else if order > 0 then
        let below, at, above = split (right tree) in
        ((if wants_below then join (left tree) tree below else empty), at, above)
      else (left tree, tree, right tree)

  let split compare pivot tree = split_parts compare ~wants_below:true ~wants_above:true pivot tree

  let[@inline] split_under compare guide tree =
    let wants_below = not (is_empty (left guide)) and wants_above = not (is_empty (right guide)) in
    split_parts compare ~wants_below ~wants_above (key guide) tree

  (* Traversal *)

  let rec fold f tree acc =
    if is_empty tree then acc else fold f (right tree) (f tree (fold f (left tree) acc))

  let cardinal tree = fold (fun _ n -> n + 1) tree 0

  let rec exists p tree =
    (not (is_empty tree)) && (p tree || exists p (left tree) || exists p (right tree))

  let rec filter p tree =
    if is_empty tree then tree
    else
      let l = filter p (left tree) in
      let passes = p tree in
      let r = filter p (right tree) in
      if not passes then concat l r
      else if l == left tree && r == right tree then tree
      else join l tree r

  let rec partition p tree =
    if is_empty tree then (empty, empty)
    else
      let left_in, left_out = partition p (left tree) in
      let passes = p tree in
      let right_in, right_out = partition p (right tree) in
      if passes then (join left_in tree right_in, concat left_out right_out)
      else (concat left_in right_in, join left_out tree right_out)

  let rec prepend_all item tree list =
    if is_empty tree then list
    else prepend_all item (left tree) (item tree :: prepend_all item (right tree) list)

  let to_list item tree = prepend_all item tree []

  (* A path lists the entries to come, each to be followed by its subtree on the far side. *)

  let rec descend_left tree path =
    if is_empty tree then path else descend_left (left tree) (tree :: path)

  let rec descend_right tree path =
    if is_empty tree then path else descend_right (right tree) (tree :: path)

  let rec descend_to compare least tree path =
    if is_empty tree then path
    else
      let order = compare (key tree) least in
      if order < 0 then descend_to compare least (right tree) path
      else if order > 0 then descend_to compare least (left tree) (tree :: path)
      else tree :: path

  let rec compare_paths compare_entries a b =
    match (a, b) with
    | x :: a, y :: b ->
      let order = compare_entries x y in
      if order <> 0 then order
      else compare_paths compare_entries (descend_left (right x) a) (descend_left (right y) b)
    | _ -> List.compare_lengths a b

  let compare compare_entries a b =
    compare_paths compare_entries (descend_left a []) (descend_left b [])

  let rec ascending item path () =
    match path with
    | entry :: path -> Seq.Cons (item entry, ascending item (descend_left (right entry) path))
    | [] -> Seq.Nil

  let rec descending item path () =
    match path with
    | entry :: path -> Seq.Cons (item entry, descending item (descend_right (left entry) path))
    | [] -> Seq.Nil

  let to_seq item tree = ascending item (descend_left tree [])
  let to_rev_seq item tree = descending item (descend_right tree [])
  let to_seq_from compare item least tree = ascending item (descend_to compare least tree [])
end
