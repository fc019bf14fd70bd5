(** [Float.Array], with labelled arguments. *)

type t = floatarray

val length : t -> int
(** See {!Float.Array.length}. *)

val get : t -> int -> float
(** See {!Float.Array.get}. *)

val set : t -> int -> float -> unit
(** See {!Float.Array.set}. *)

val make : int -> float -> t
(** See {!Float.Array.make}. *)

val create : int -> t
(** See {!Float.Array.create}. *)

val init : int -> f:(int -> float) -> t
(** See {!Float.Array.init}. *)

val make_matrix : dimx:int -> dimy:int -> float -> t array
(** See {!Float.Array.make_matrix}. *)

val init_matrix : dimx:int -> dimy:int -> f:(int -> int -> float) -> t array
(** See {!Float.Array.init_matrix}. *)

val append : t -> t -> t
(** See {!Float.Array.append}. *)

val concat : t list -> t
(** See {!Float.Array.concat}. *)

val sub : t -> pos:int -> len:int -> t
(** See {!Float.Array.sub}. *)

val copy : t -> t
(** See {!Float.Array.copy}. *)

val fill : t -> pos:int -> len:int -> float -> unit
(** See {!Float.Array.fill}. *)

val blit : src:t -> src_pos:int -> dst:t -> dst_pos:int -> len:int -> unit
(** See {!Float.Array.blit}. *)

val to_list : t -> float list
(** See {!Float.Array.to_list}. *)

val of_list : float list -> t
(** See {!Float.Array.of_list}. *)

val equal : eq:(float -> float -> bool) -> t -> t -> bool
(** See {!Float.Array.equal}. *)

val compare : cmp:(float -> float -> int) -> t -> t -> int
(** See {!Float.Array.compare}. *)

val iter : f:(float -> unit) -> t -> unit
(** See {!Float.Array.iter}. *)

val iteri : f:(int -> float -> unit) -> t -> unit
(** See {!Float.Array.iteri}. *)

val map : f:(float -> float) -> t -> t
(** See {!Float.Array.map}. *)

val map_inplace : f:(float -> float) -> t -> unit
(** See {!Float.Array.map_inplace}. *)

val mapi : f:(int -> float -> float) -> t -> t
(** See {!Float.Array.mapi}. *)

val mapi_inplace : f:(int -> float -> float) -> t -> unit
(** See {!Float.Array.mapi_inplace}. *)

val fold_left : f:('acc -> float -> 'acc) -> init:'acc -> t -> 'acc
(** See {!Float.Array.fold_left}. *)

val fold_right : f:(float -> 'acc -> 'acc) -> t -> init:'acc -> 'acc
(** See {!Float.Array.fold_right}. *)

val iter2 : f:(float -> float -> unit) -> t -> t -> unit
(** See {!Float.Array.iter2}. *)

val map2 : f:(float -> float -> float) -> t -> t -> t
(** See {!Float.Array.map2}. *)

val for_all : f:(float -> bool) -> t -> bool
(** See {!Float.Array.for_all}. *)

val exists : f:(float -> bool) -> t -> bool
(** See {!Float.Array.exists}. *)

val mem : float -> set:t -> bool
(** See {!Float.Array.mem}. *)

val mem_ieee : float -> set:t -> bool
(** See {!Float.Array.mem_ieee}. *)

val find_opt : f:(float -> bool) -> t -> float option
(** See {!Float.Array.find_opt}. *)

val find_index : f:(float -> bool) -> t -> int option
(** See {!Float.Array.find_index}. *)

val find_map : f:(float -> 'a option) -> t -> 'a option
(** See {!Float.Array.find_map}. *)

val find_mapi : f:(int -> float -> 'a option) -> t -> 'a option
(** See {!Float.Array.find_mapi}. *)

val sort : cmp:(float -> float -> int) -> t -> unit
(** See {!Float.Array.sort}. *)

val stable_sort : cmp:(float -> float -> int) -> t -> unit
(** See {!Float.Array.stable_sort}. *)

val fast_sort : cmp:(float -> float -> int) -> t -> unit
(** See {!Float.Array.fast_sort}. *)

val shuffle : rand:(int -> int) -> t -> unit
(** See {!Float.Array.shuffle}. *)

val to_seq : t -> float Seq.t
(** See {!Float.Array.to_seq}. *)

val to_seqi : t -> (int * float) Seq.t
(** See {!Float.Array.to_seqi}. *)

val of_seq : float Seq.t -> t
(** See {!Float.Array.of_seq}. *)

val map_to_array : f:(float -> 'a) -> t -> 'a array
(** See {!Float.Array.map_to_array}. *)

val map_from_array : f:('a -> float) -> 'a array -> t
(** See {!Float.Array.map_from_array}. *)

external unsafe_get : t -> int -> float = "%floatarray_unsafe_get"
(** See {!Float.Array.unsafe_get}. *)

external unsafe_set : t -> int -> float -> unit = "%floatarray_unsafe_set"
(** See {!Float.Array.unsafe_set}. *)
