module Range = Stdlib__Range
module Table = Stdlib__Hash_table

type !'a t

external unsafe_create : int -> 'a t = "caml_weak_create"
external unsafe_set : 'a t -> int -> 'a -> unit = "caml_ephe_set_key"
external unsafe_unset : 'a t -> int -> unit = "caml_ephe_unset_key"
external unsafe_get : 'a t -> int -> 'a option = "caml_weak_get"
external unsafe_get_copy : 'a t -> int -> 'a option = "caml_weak_get_copy"
external unsafe_check : 'a t -> int -> bool = "caml_weak_check"
external unsafe_blit : 'a t -> int -> 'a t -> int -> int -> unit = "caml_weak_blit"

(* A weak array is an ephemeron, whose data is never set. *)
let length weak = Obj.Ephemeron.length (Obj.magic weak)

let create size =
  if size < 0 || size > Obj.Ephemeron.max_ephe_length then invalid_arg "Weak.create";
  unsafe_create size

let[@inline] check_index name weak i = Range.check name ~length:(length weak) i 1

let set weak i value =
  check_index "Weak.set" weak i;
  match value with
  | Some x -> unsafe_set weak i x
  | None -> unsafe_unset weak i

let get weak i =
  check_index "Weak.get" weak i;
  unsafe_get weak i

let get_copy weak i =
  check_index "Weak.get_copy" weak i;
  unsafe_get_copy weak i

let check weak i =
  check_index "Weak.check" weak i;
  unsafe_check weak i

let fill weak pos len value =
  Range.check "Weak.fill" ~length:(length weak) pos len;
  for i = pos to pos + len - 1 do
    set weak i value
  done

let blit src src_pos dst dst_pos len =
  Range.check "Weak.blit" ~length:(length src) src_pos len;
  Range.check "Weak.blit" ~length:(length dst) dst_pos len;
  if len > 0 then unsafe_blit src src_pos dst dst_pos len

module type S = sig
  type data
  type t
  val create : int -> t
  val clear : t -> unit
  val merge : t -> data -> data
  val add : t -> data -> unit
  val remove : t -> data -> unit
  val find : t -> data -> data
  val find_opt : t -> data -> data option
  val find_all : t -> data -> data list
  val mem : t -> data -> bool
  val iter : (data -> unit) -> t -> unit
  val fold : (data -> 'acc -> 'acc) -> t -> 'acc -> 'acc
  val count : t -> int
  val stats : t -> int * int * int * int * int * int
end

(* The elements fill one weak array from left to right, and a hash table binds the position of
   each to itself. When the array is full, both are rebuilt from the survivors. *)
module Make (H : Hashtbl.HashedType) = struct
  type data = H.t
  type nonrec t = { mutable cells : data t; mutable used : int; mutable index : (int, int) Table.t }

  let smallest_size = 7

  let with_room size =
    let size = Int.max size smallest_size in
    { cells = create size; used = 0; index = Table.create ~seed:0 size }

  let become table { cells; used; index } =
    table.cells <- cells;
    table.used <- used;
    table.index <- index

  let count { cells; used; _ } =
    let alive = ref 0 in
    for cell = 0 to used - 1 do
      if check cells cell then incr alive
    done;
    !alive

  let claim_cell table hash =
    let cell = table.used in
    table.used <- cell + 1;
    Table.add table.index hash cell cell;
    cell

  let rebuild old =
    let fresh = with_room (2 * count old) in
    let move hash cell _ =
      if check old.cells cell then blit old.cells cell fresh.cells (claim_cell fresh hash) 1
    in
    Table.iter_by_age move old.index;
    become old fresh

  let add_hashed table hash x =
    if table.used >= length table.cells then rebuild table;
    set table.cells (claim_cell table hash) (Some x)

  let holds cells cell x = match get cells cell with Some y -> H.equal y x | None -> false
  let locate { cells; index; _ } hash x = Table.find_opt (holds cells) index hash x
  let find_hashed table hash x = Option.bind (locate table hash x) (get table.cells)
  let create = with_room
  let clear table = become table (with_room 0)
  let add table x = add_hashed table (H.hash x) x
  let mem table x = Option.is_some (locate table (H.hash x) x)
  let find_opt table x = find_hashed table (H.hash x) x
  let find table x = match find_opt table x with Some y -> y | None -> raise Not_found

  let find_all { cells; index; _ } x =
    List.filter_map (get cells) (Table.find_all (holds cells) index (H.hash x) x)

  let merge table x =
    let hash = H.hash x in
    match find_hashed table hash x with
    | Some y -> y
    | None ->
      add_hashed table hash x;
      x

  let remove table x =
    let hash = H.hash x in
    match locate table hash x with
    | Some cell ->
      set table.cells cell None;
      Table.remove Int.equal table.index hash cell
    | None -> ()

  let fold f { cells; used; _ } init =
    let acc = ref init in
    for cell = 0 to used - 1 do
      match get cells cell with
      | Some x -> acc := f x !acc
      | None -> ()
    done;
    !acc

  let iter f table = fold (fun x () -> f x) table ()

  let stats table =
    let lengths = Table.bucket_lengths (fun _ -> true) table.index in
    Array.stable_sort Int.compare lengths;
    let buckets = Array.length lengths and total = Table.length table.index in
    (buckets, count table, total, lengths.(0), lengths.(buckets / 2), lengths.(buckets - 1))
end
