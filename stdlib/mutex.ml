type t

external create : unit -> t = "caml_ml_mutex_new"
external lock : t -> unit = "caml_ml_mutex_lock"
external try_lock : t -> bool = "caml_ml_mutex_try_lock"
external unlock : t -> unit = "caml_ml_mutex_unlock"
external reraise : exn -> 'a = "%reraise"

let protect mutex work =
  lock mutex;
  let result =
    try work ()
    with error ->
      unlock mutex;
      reraise error
  in
  unlock mutex;
  result
