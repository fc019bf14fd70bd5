(** [List], with labelled arguments. *)

type 'a t = 'a list = [] | (::) of 'a * 'a list

val length : 'a list -> int
(** See {!List.length}. *)

val compare_lengths : 'a list -> 'b list -> int
(** See {!List.compare_lengths}. *)

val compare_length_with : 'a list -> len:int -> int
(** See {!List.compare_length_with}. *)

val is_empty : 'a list -> bool
(** See {!List.is_empty}. *)

val cons : 'a -> 'a list -> 'a list
(** See {!List.cons}. *)

val singleton : 'a -> 'a list
(** See {!List.singleton}. *)

val hd : 'a list -> 'a
(** See {!List.hd}. *)

val tl : 'a list -> 'a list
(** See {!List.tl}. *)

val nth : 'a list -> int -> 'a
(** See {!List.nth}. *)

val nth_opt : 'a list -> int -> 'a option
(** See {!List.nth_opt}. *)

val rev : 'a list -> 'a list
(** See {!List.rev}. *)

val init : len:int -> f:(int -> 'a) -> 'a list
(** See {!List.init}. *)

val append : 'a list -> 'a list -> 'a list
(** See {!List.append}. *)

val rev_append : 'a list -> 'a list -> 'a list
(** See {!List.rev_append}. *)

val concat : 'a list list -> 'a list
(** See {!List.concat}. *)

val flatten : 'a list list -> 'a list
(** See {!List.flatten}. *)

val equal : eq:('a -> 'a -> bool) -> 'a list -> 'a list -> bool
(** See {!List.equal}. *)

val compare : cmp:('a -> 'a -> int) -> 'a list -> 'a list -> int
(** See {!List.compare}. *)

val iter : f:('a -> unit) -> 'a list -> unit
(** See {!List.iter}. *)

val iteri : f:(int -> 'a -> unit) -> 'a list -> unit
(** See {!List.iteri}. *)

val map : f:('a -> 'b) -> 'a list -> 'b list
(** See {!List.map}. *)

val mapi : f:(int -> 'a -> 'b) -> 'a list -> 'b list
(** See {!List.mapi}. *)

val rev_map : f:('a -> 'b) -> 'a list -> 'b list
(** See {!List.rev_map}. *)

val filter_map : f:('a -> 'b option) -> 'a list -> 'b list
(** See {!List.filter_map}. *)

val concat_map : f:('a -> 'b list) -> 'a list -> 'b list
(** See {!List.concat_map}. *)

val fold_left_map : f:('acc -> 'a -> 'acc * 'b) -> init:'acc -> 'a list -> 'acc * 'b list
(** See {!List.fold_left_map}. *)

val fold_left : f:('acc -> 'a -> 'acc) -> init:'acc -> 'a list -> 'acc
(** See {!List.fold_left}. *)

val fold_right : f:('a -> 'acc -> 'acc) -> 'a list -> init:'acc -> 'acc
(** See {!List.fold_right}. *)

val iter2 : f:('a -> 'b -> unit) -> 'a list -> 'b list -> unit
(** See {!List.iter2}. *)

val map2 : f:('a -> 'b -> 'c) -> 'a list -> 'b list -> 'c list
(** See {!List.map2}. *)

val rev_map2 : f:('a -> 'b -> 'c) -> 'a list -> 'b list -> 'c list
(** See {!List.rev_map2}. *)

val fold_left2 : f:('acc -> 'a -> 'b -> 'acc) -> init:'acc -> 'a list -> 'b list -> 'acc
(** See {!List.fold_left2}. *)

val fold_right2 : f:('a -> 'b -> 'acc -> 'acc) -> 'a list -> 'b list -> init:'acc -> 'acc
(** See {!List.fold_right2}. *)

val for_all : f:('a -> bool) -> 'a list -> bool
(** See {!List.for_all}. *)

val exists : f:('a -> bool) -> 'a list -> bool
(** See {!List.exists}. *)

val for_all2 : f:('a -> 'b -> bool) -> 'a list -> 'b list -> bool
(** See {!List.for_all2}. *)

val exists2 : f:('a -> 'b -> bool) -> 'a list -> 'b list -> bool
(** See {!List.exists2}. *)

val mem : 'a -> set:'a list -> bool
(** See {!List.mem}. *)

val memq : 'a -> set:'a list -> bool
(** See {!List.memq}. *)

val find : f:('a -> bool) -> 'a list -> 'a
(** See {!List.find}. *)

val find_opt : f:('a -> bool) -> 'a list -> 'a option
(** See {!List.find_opt}. *)

val find_index : f:('a -> bool) -> 'a list -> int option
(** See {!List.find_index}. *)

val find_map : f:('a -> 'b option) -> 'a list -> 'b option
(** See {!List.find_map}. *)

val find_mapi : f:(int -> 'a -> 'b option) -> 'a list -> 'b option
(** See {!List.find_mapi}. *)

val filter : f:('a -> bool) -> 'a list -> 'a list
(** See {!List.filter}. *)

val find_all : f:('a -> bool) -> 'a list -> 'a list
(** See {!List.find_all}. *)

val filteri : f:(int -> 'a -> bool) -> 'a list -> 'a list
(** See {!List.filteri}. *)

val take : int -> 'a list -> 'a list
(** See {!List.take}. *)

val drop : int -> 'a list -> 'a list
(** See {!List.drop}. *)

val take_while : f:('a -> bool) -> 'a list -> 'a list
(** See {!List.take_while}. *)

val drop_while : f:('a -> bool) -> 'a list -> 'a list
(** See {!List.drop_while}. *)

val partition : f:('a -> bool) -> 'a list -> 'a list * 'a list
(** See {!List.partition}. *)

val partition_map : f:('a -> ('b, 'c) Either.t) -> 'a list -> 'b list * 'c list
(** See {!List.partition_map}. *)

val assoc : 'a -> ('a * 'b) list -> 'b
(** See {!List.assoc}. *)

val assoc_opt : 'a -> ('a * 'b) list -> 'b option
(** See {!List.assoc_opt}. *)

val assq : 'a -> ('a * 'b) list -> 'b
(** See {!List.assq}. *)

val assq_opt : 'a -> ('a * 'b) list -> 'b option
(** See {!List.assq_opt}. *)

val mem_assoc : 'a -> map:('a * 'b) list -> bool
(** See {!List.mem_assoc}. *)

val mem_assq : 'a -> map:('a * 'b) list -> bool
(** See {!List.mem_assq}. *)

val remove_assoc : 'a -> ('a * 'b) list -> ('a * 'b) list
(** See {!List.remove_assoc}. *)

val remove_assq : 'a -> ('a * 'b) list -> ('a * 'b) list
(** See {!List.remove_assq}. *)

val split : ('a * 'b) list -> 'a list * 'b list
(** See {!List.split}. *)

val combine : 'a list -> 'b list -> ('a * 'b) list
(** See {!List.combine}. *)

val sort : cmp:('a -> 'a -> int) -> 'a list -> 'a list
(** See {!List.sort}. *)

val stable_sort : cmp:('a -> 'a -> int) -> 'a list -> 'a list
(** See {!List.stable_sort}. *)

val fast_sort : cmp:('a -> 'a -> int) -> 'a list -> 'a list
(** See {!List.fast_sort}. *)

val sort_uniq : cmp:('a -> 'a -> int) -> 'a list -> 'a list
(** See {!List.sort_uniq}. *)

val merge : cmp:('a -> 'a -> int) -> 'a list -> 'a list -> 'a list
(** See {!List.merge}. *)

val to_seq : 'a list -> 'a Seq.t
(** See {!List.to_seq}. *)

val of_seq : 'a Seq.t -> 'a list
(** See {!List.of_seq}. *)
