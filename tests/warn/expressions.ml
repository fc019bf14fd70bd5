(* flags: -w +9+27+35+39+48 *)
type point = { x : int; y : int }

let partial () = List.iter print_int; ignore (List.map succ); ()
let discarded = let _ = List.map succ in let _ : _ -> _ = List.map succ in ()
let statement () = 1 + 1; ()
let known_later f = f (); f () + 1
let never () = raise Exit; ()
let extra () = failwith "a" "b"
let divide ~num ~den = num / den
let unlabelled = divide 1 2
let unerasable ?x ~y = (x, y)
let scale ?(by = 2) n = by * n
let erased = List.map scale
let useless p = { p with x = 1; y = 2 }
let abscissa { x } = x
let locals a _b = let c = 1 and d, e = (2, 3) in let[@warning "-26"] f = 4 in d
let aliased = function (0 as zero) -> 0 | n -> n
let group () = let rec f () = g () and g () = f () and h () = h () in h ()
let rec plain n = n + 1
let loop () = for i = 1 to 2 do print_newline () done

let lost_at_the_end () =
  (let total = 1 + 2 in
   total);
  ()

let computed_function () = (failwith "stop") 1
let known_function make = (make ()) 1
let piped l = List.map succ |> ignore; ignore @@ List.map pred; l
