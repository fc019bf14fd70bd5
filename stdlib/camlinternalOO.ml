(* A table of methods starts with a mask and a hash table of the public methods, in which each tag
   is followed by its method; a place that is free holds integers. The private methods come last. *)

type tag = int
type label = int
type obj = Obj.t
type t = Obj.t
type closure = Obj.t

external send : obj -> tag -> t = "%send"
external sendcache : obj -> tag -> t -> int -> t = "%sendcache"
external sendself : obj -> label -> t = "%sendself"
external get_public_method : obj -> tag -> closure = "caml_get_public_method" [@@noalloc]
external fresh_identity : unit -> int = "caml_fresh_oo_id" [@@noalloc]

(* What a table or an object holds, seen as a type that is never a float. *)
type entry = obj -> unit

external entry : 'a -> entry = "%identity"
external number_at : entry array -> int -> int = "%array_unsafe_get"
external set_number : entry array -> int -> int -> unit = "%array_safe_set"

type header = { table : entry array; mutable identity : int }

let public_method_label name =
  let hash = String.fold_left (fun hash char -> (223 * hash) + Char.code char) 0 name in
  let unused_bits = Sys.int_size - 31 in
  (hash lsl unused_bits) asr unused_bits

(* Finding public methods *)

let no_tag = max_int
let[@inline] tag_place table probe = (2 * (probe land number_at table 0)) + 1

let rec search table tag probe =
  let place = tag_place table probe in
  if number_at table place = tag then place else search table tag (probe + 1)

let[@inline never] find_and_remember table tag cache =
  let place = search table tag tag in
  cache := place;
  Obj.repr (Array.unsafe_get table (place + 1))

(* Tables come in few sizes, and a tag has one place in all those of a size unless it collides. So
   a call site tends to hit whatever the classes of its objects. *)
let[@inline] find_method obj tag cache =
  let { table; _ } = Obj.obj obj and place = !cache in
  if place < Array.length table && number_at table place = tag then
    Obj.repr (Array.unsafe_get table (place + 1))
  else find_and_remember table tag cache

(* Building tables *)

module Names = Map.Make (String)

type table = {
  mutable entries : entry array;
  mutable next_label : int;
  mutable object_size : int;
  mutable initializers : (obj -> unit) list;  (** From the last. *)
}

(* A name that is shared with an outer namespace gets its place there, when it is first used. *)
type namespace = { mutable places : int Lazy.t Names.t }
type view = { under_construction : table; variables : namespace; labels : namespace }

let undefined_method _ = invalid_arg "CamlinternalOO: undefined method"

let rec claim_place entries tag probe =
  let place = tag_place entries probe in
  if number_at entries place <> no_tag then claim_place entries tag (probe + 1)
  else begin
    set_number entries place tag;
    entries.(place + 1) <- undefined_method;
    place + 1
  end

let new_table public =
  let rec capacity size = if size > 2 * Array.length public then size else capacity (4 * size) in
  let capacity = capacity 32 in
  let entries = Array.make ((2 * capacity) + 1) (entry no_tag) in
  set_number entries 0 (capacity - 1);
  let add places name =
    let tag = public_method_label name in
    Names.add name (Lazy.from_val (claim_place entries tag tag)) places
  in
  let labels = { places = Array.fold_left add Names.empty public } in
  let table = { entries; next_label = Array.length entries; object_size = 2; initializers = [] } in
  { under_construction = table; variables = { places = Names.empty }; labels }

let place_of namespace name ~allocate =
  match Names.find_opt name namespace.places with
  | Some place -> Lazy.force place
  | None ->
      let place = allocate () in
      namespace.places <- Names.add name (Lazy.from_val place) namespace.places;
      place

let new_slot { under_construction = table; _ } =
  table.object_size <- table.object_size + 1;
  table.object_size - 1

let new_label { under_construction = table; _ } =
  let label = table.next_label in
  if label = Array.length table.entries then
    table.entries <- Array.append table.entries (Array.make ((label / 4) + 4) undefined_method);
  table.next_label <- label + 1;
  label

let[@inline never] slot view name = place_of view.variables name ~allocate:(fun () -> new_slot view)
let[@inline never] label view name = place_of view.labels name ~allocate:(fun () -> new_label view)

let[@inline never] restrict view variables methods =
  let share find names =
    let add places name = Names.add name (lazy (find view name)) places in
    { places = Array.fold_left add Names.empty names }
  in
  { view with variables = share slot variables; labels = share label methods }

let[@inline never] get_method view name =
  let label = label view name in
  Obj.repr view.under_construction.entries.(label)

let[@inline never] set_method view name closure =
  let label = label view name in
  view.under_construction.entries.(label) <- entry closure

let[@inline never] add_initializer { under_construction = table; _ } code =
  table.initializers <- code :: table.initializers

type 'a cache = (Obj.t array * 'a) option ref

let[@inline never] set_up_unless_known cache parents set_up =
  match !cache with
  | Some (known, result) when Array.for_all2 ( == ) known parents -> result
  | Some _ | None ->
      let result = set_up () in
      cache := Some (parents, result);
      result

let[@inline] set_up_once cache parents set_up =
  match !cache with
  | Some (known, result) when known == parents -> result
  | Some _ | None -> set_up_unless_known cache parents set_up

(* Making objects *)

let methods view = Obj.repr view.under_construction.entries
let new_identity () = fresh_identity ()

let[@inline never] new_object { under_construction = table; _ } =
  let obj = Obj.new_block Obj.object_tag table.object_size in
  Obj.set_field obj 0 (Obj.repr table.entries);
  (Obj.obj obj).identity <- new_identity ();
  obj

let rec run_initializers obj = function
  | [] -> ()
  | last :: earlier ->
      run_initializers obj earlier;
      last obj

let[@inline] initialize view obj =
  (match view.under_construction.initializers with [] -> () | all -> run_initializers obj all);
  obj

let copy obj =
  let copy = Obj.dup (Obj.repr obj) in
  (Obj.obj copy).identity <- new_identity ();
  Obj.obj copy

type impl =
  | GetConst
  | GetVar
  | GetEnv
  | GetMeth
  | SetVar
  | AppConst
  | AppVar
  | AppEnv
  | AppMeth
  | AppConstConst
  | AppConstVar
  | AppConstEnv
  | AppConstMeth
  | AppVarConst
  | AppEnvConst
  | AppMethConst
  | MethAppConst
  | MethAppVar
  | MethAppEnv
  | MethAppMeth
  | SendConst
  | SendVar
  | SendEnv
  | SendMeth
  | Closure of closure
