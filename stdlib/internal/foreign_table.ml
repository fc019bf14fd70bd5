type ('k, 'd) bucket = Empty | Cons of 'k * 'd * ('k, 'd) bucket
[@@warning "-unused-constructor"]

type (!'k, !'d) t = { length : int; buckets : ('k, 'd) bucket array; seed : int }
[@@warning "-unused-field"]

external second : Obj.t -> Obj.t = "%field1"
external is_int : Obj.t -> bool = "%obj_is_int"

let[@inline] is_foreign table = not (is_int (second table))

let buckets table =
  let rec round_up n = if n >= Array.length table.buckets then n else round_up (2 * n) in
  round_up 1

let seed table = if Obj.size (Obj.repr table) > 2 then Some table.seed else None

let iter f table =
  let rec from_oldest number = function
    | Cons (key, datum, older) ->
      from_oldest number older;
      f number key datum
    | Empty -> ()
  in
  Array.iteri from_oldest table.buckets
