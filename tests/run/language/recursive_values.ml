(* flags: -w -a *)

let rec take count = function x :: rest when count > 0 -> x :: take (count - 1) rest | _ -> []
let show items = print_endline (String.concat " " (List.map string_of_int (take 5 items)))

let rec odd = 1 :: even
and even = 2 :: odd

let () = show odd

type node = { label : int; mutable next : node; visit : unit -> int }
type point = { x : float; y : float }
type stream = Next of int * stream Lazy.t

let () =
  let rec node = { label = 3; next = node; visit = (fun () -> node.next.label + seven) }
  and seven = 7
  and point = { x = 1.; y = float (Sys.opaque_identity 2) }
  and table = [| (fun () -> 1); (fun () -> table.(0) () + truncate point.y) |]
  and pair =
    let inner = (4, fun () -> fst pair) in
    inner
  in
  show [ node.visit (); table.(1) (); snd pair (); Bool.to_int (node.next == node) ]

let () =
  let rec factorial =
    let calls = ref 0 in
    fun n ->
      incr calls;
      if n = 0 then !calls else n * factorial (n - 1)
  and alias =
    let rec helper (a, b) = if a = 0 then b else alias (a - 1, b + 2) in
    helper
  and constant =
    let _unused = fun () -> constant + factorial 1 in
    9
  in
  show [ factorial 3; alias (3, 0); constant ]

let () =
  let rec ones = Next (1, lazy ones) in
  let rec delayed = lazy (0 :: cells) and cells = 5 :: cells in
  let rec counted = lazy (Next (2, counted)) in
  let rec nested = let value = lazy (Next (3, nested)) in value in
  let second (Next (_, lazy (Next (n, _)))) = n in
  show [ second ones; List.hd (Lazy.force delayed) ];
  show [ second (Lazy.force counted); second (Lazy.force nested) ];
  let rec loop : int Lazy.t = lazy (Lazy.force loop + 1) in
  try ignore (Lazy.force loop) with Lazy.Undefined -> print_endline "undefined"

module type Counter = sig
  val count : int -> int
end

let rec packed : (module Counter) =
  (module struct
    let count n = if n = 0 then 0 else let module M = (val packed) in 1 + M.count (n - 1)
  end)

let () =
  let module M = (val packed) in
  let floats = [| lazy 1.5; Lazy.from_val 2.5 |] in
  show [ M.count 4; Bool.to_int (Lazy.is_val (lazy 1)); truncate (Lazy.force floats.(1)) ]

(* The size of a definition may be that of an inner recursive one. *)
let () =
  let rec outer = let rec inner = 1 :: 2 :: outer in inner in
  let rec both = let rec first = 3 :: second and second = 4 :: both in first in
  let rec floats = let rec pair = let _unused = floats in [| 5.; 6. |] in pair in
  show [ List.nth outer 5; List.nth both 4; truncate floats.(1) ]

type 'a wrapped = Wrapped of 'a [@@unboxed]

(* One that is complete already is shared, not copied. *)
let () =
  let rec cell = { contents = `Next cell } in
  let rec same = Wrapped cell and _user = [ same ] in
  let (Wrapped alias) = same in
  alias := `Last;
  show [ Bool.to_int (!cell = `Last) ]
