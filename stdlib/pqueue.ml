module type OrderedType = sig
  type t
  val compare : t -> t -> int
end

module type Min = sig
  type t
  type elt
  val create : unit -> t
  val length : t -> int
  val is_empty : t -> bool
  val add : t -> elt -> unit
  val add_iter : t -> ((elt -> unit) -> 'x -> unit) -> 'x -> unit
  val min_elt : t -> elt option
  val get_min_elt : t -> elt
  val pop_min : t -> elt option
  val remove_min : t -> unit
  val clear : t -> unit
  val copy : t -> t
  val of_array : elt array -> t
  val of_list : elt list -> t
  val of_iter : ((elt -> unit) -> 'x -> unit) -> 'x -> t
  val iter_unordered : (elt -> unit) -> t -> unit
  val fold_unordered : ('acc -> elt -> 'acc) -> 'acc -> t -> 'acc
end

module type Max = sig
  type t
  type elt
  val create : unit -> t
  val length : t -> int
  val is_empty : t -> bool
  val add : t -> elt -> unit
  val add_iter : t -> ((elt -> unit) -> 'x -> unit) -> 'x -> unit
  val max_elt : t -> elt option
  val get_max_elt : t -> elt
  val pop_max : t -> elt option
  val remove_max : t -> unit
  val clear : t -> unit
  val copy : t -> t
  val of_array : elt array -> t
  val of_list : elt list -> t
  val of_iter : ((elt -> unit) -> 'x -> unit) -> 'x -> t
  val iter_unordered : (elt -> unit) -> t -> unit
  val fold_unordered : ('acc -> elt -> 'acc) -> 'acc -> t -> 'acc
end

module type OrderedPolyType = sig
  type 'a t
  val compare : 'a t -> 'b t -> int
end

module type MinPoly = sig
  type 'a t
  type 'a elt
  val create : unit -> 'a t
  val length : 'a t -> int
  val is_empty : 'a t -> bool
  val add : 'a t -> 'a elt -> unit
  val add_iter : 'a t -> (('a elt -> unit) -> 'x -> unit) -> 'x -> unit
  val min_elt : 'a t -> 'a elt option
  val get_min_elt : 'a t -> 'a elt
  val pop_min : 'a t -> 'a elt option
  val remove_min : 'a t -> unit
  val clear : 'a t -> unit
  val copy : 'a t -> 'a t
  val of_array : 'a elt array -> 'a t
  val of_list : 'a elt list -> 'a t
  val of_iter : (('a elt -> unit) -> 'x -> unit) -> 'x -> 'a t
  val iter_unordered : ('a elt -> unit) -> 'a t -> unit
  val fold_unordered : ('acc -> 'a elt -> 'acc) -> 'acc -> 'a t -> 'acc
end

module type MaxPoly = sig
  type 'a t
  type 'a elt
  val create : unit -> 'a t
  val length : 'a t -> int
  val is_empty : 'a t -> bool
  val add : 'a t -> 'a elt -> unit
  val add_iter : 'a t -> (('a elt -> unit) -> 'x -> unit) -> 'x -> unit
  val max_elt : 'a t -> 'a elt option
  val get_max_elt : 'a t -> 'a elt
  val pop_max : 'a t -> 'a elt option
  val remove_max : 'a t -> unit
  val clear : 'a t -> unit
  val copy : 'a t -> 'a t
  val of_array : 'a elt array -> 'a t
  val of_list : 'a elt list -> 'a t
  val of_iter : (('a elt -> unit) -> 'x -> unit) -> 'x -> 'a t
  val iter_unordered : ('a elt -> unit) -> 'a t -> unit
  val fold_unordered : ('acc -> 'a elt -> 'acc) -> 'acc -> 'a t -> 'acc
end

(* A binary heap in a dynamic array. Sifting moves a hole, so each level costs one write. *)
module MakeMinPoly (E : OrderedPolyType) = struct
  type 'a t = 'a E.t Dynarray.t

  let create = Dynarray.create
  let length = Dynarray.length
  let is_empty = Dynarray.is_empty
  let clear = Dynarray.clear
  let copy = Dynarray.copy
  let iter_unordered = Dynarray.iter
  let fold_unordered = Dynarray.fold_left
  let[@inline] precedes x y = E.compare x y < 0

  let rec sift_up heap hole x =
    let parent = (hole - 1) asr 1 in
    if hole > 0 && precedes x (Dynarray.get heap parent) then begin
      Dynarray.set heap hole (Dynarray.get heap parent);
      sift_up heap parent x
    end
    else Dynarray.set heap hole x

  let[@inline] lesser_sibling heap left =
    let right = left + 1 in
    if right >= length heap || precedes (Dynarray.get heap left) (Dynarray.get heap right) then left
    else right

  let rec sift_down heap hole x =
    let left = (2 * hole) + 1 in
    if left >= length heap then Dynarray.set heap hole x
    else
      let child = lesser_sibling heap left in
      let least = Dynarray.get heap child in
      if precedes least x then begin
        Dynarray.set heap hole least;
        sift_down heap child x
      end
      else Dynarray.set heap hole x

  let add heap x =
    Dynarray.add_last heap x;
    sift_up heap (length heap - 1) x

  let add_iter heap iter source = iter (fun x -> add heap x) source
  let min_elt heap = if is_empty heap then None else Some (Dynarray.get heap 0)

  let get_min_elt heap =
    if is_empty heap then invalid_arg "empty priority queue" else Dynarray.get heap 0

  let remove_min heap =
    match Dynarray.pop_last_opt heap with
    | Some last when not (is_empty heap) -> sift_down heap 0 last
    | _ -> ()

  let pop_min heap =
    let least = min_elt heap in
    remove_min heap;
    least

  let heapify heap =
    for i = (length heap / 2) - 1 downto 0 do
      sift_down heap i (Dynarray.get heap i)
    done;
    heap

  let of_array array = heapify (Dynarray.of_array array)
  let of_list list = heapify (Dynarray.of_list list)

  let of_iter iter source =
    let heap = create () in
    Dynarray.append_iter heap iter source;
    heapify heap
end

module MakeMaxPoly (E : OrderedPolyType) = struct
  include MakeMinPoly (struct
    type 'a t = 'a E.t

    let compare x y = E.compare y x
  end)

  let max_elt = min_elt
  let get_max_elt = get_min_elt
  let pop_max = pop_min
  let remove_max = remove_min
end

module Unparameterised (E : OrderedType) = struct
  type 'a t = E.t

  let compare = E.compare
end

module MakeMin (E : OrderedType) = struct
  include MakeMinPoly (Unparameterised (E))

  type t = E.t Dynarray.t
end

module MakeMax (E : OrderedType) = struct
  include MakeMaxPoly (Unparameterised (E))

  type t = E.t Dynarray.t
end
