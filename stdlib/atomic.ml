type !'a t

external make : 'a -> 'a t = "%makemutable"
external make_contended : 'a -> 'a t = "caml_atomic_make_contended"
external get : 'a t -> 'a = "%atomic_load"
external exchange : 'a t -> 'a -> 'a = "%atomic_exchange"
external compare_and_set : 'a t -> 'a -> 'a -> bool = "%atomic_cas"
external fetch_and_add : int t -> int -> int = "%atomic_fetch_add"

let set cell value = ignore (exchange cell value)
let incr cell = ignore (fetch_and_add cell 1)
let decr cell = ignore (fetch_and_add cell (-1))

module Loc = struct
  type 'a t = 'a atomic_loc
  external get : 'a t -> 'a = "%atomic_load_loc"
  external exchange : 'a t -> 'a -> 'a = "%atomic_exchange_loc"
  external compare_and_set : 'a t -> 'a -> 'a -> bool = "%atomic_cas_loc"
  external fetch_and_add : int t -> int -> int = "%atomic_fetch_add_loc"

  let set field value = ignore (exchange field value)
  let incr field = ignore (fetch_and_add field 1)
  let decr field = ignore (fetch_and_add field (-1))
end
