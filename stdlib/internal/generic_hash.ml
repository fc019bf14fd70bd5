external bounded : int -> int -> int -> 'a -> int = "caml_hash" [@@noalloc]

let[@inline] seeded seed value = bounded 10 100 seed value
let[@inline] unseeded value = seeded 0 value
