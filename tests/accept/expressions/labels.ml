let range ?(step = 1) ~first ~last () = (first, last, step)
let commuted = range ~last:3 ~first:1 ()
let waiting = range ~last:3
let defaulted = range ()
let passed_on ?step () = range ?step ~first:0 ~last:1 ()
let divide ~num ~den = num / den
let by_position = (divide [@warning "-6"]) 6 3 [@warning "-6"]
let scale ?(by = 2) x = by * x
let erased = List.map scale [ 1; 2 ]
let piped = 3 |> scale
let applied = scale ~by:4 @@ 3
let guessed f = f ~x:1 ~y:"two"
let twice ~x ~x:y = x ^ string_of_int y

let rec countdown ?(acc = []) ~from () =
  if from = 0 then acc else countdown ~from:(from - 1) ~acc:(from :: acc) ()

let annotated_default ?(limit : int option = None) () = limit
let point = (~x:1, ~y:2., "name")
let abscissa = match point with ~x, .. -> x
let reordered (p : x:int * y:float * string) = let name, ~y, ~x = p in (x, y, name)
