(* Immediate objects, what they capture, copies, identity, and calls on objects of many shapes. *)

let counter start step =
  object (self)
    val mutable current = start
    method next = current <- current + step; current
    method twice = ignore self#next; self#next
    method fork = {<current = current * 100>}
    method later () = fun extra -> current + step + extra

    method view label =
      object
        method show = Printf.sprintf "%s=%d+%d" label current step
        method advance = self#next
      end
  end

let () =
  let a = counter 0 1 and b = counter 10 5 in
  let fork = (ignore a#twice; a#fork) and view = b#view "b" in
  ignore view#advance;
  let copy = Oo.copy b in
  ignore b#next;
  Printf.printf "%d %d %s %d %d\n" a#next fork#next view#show copy#next (a#fork#later () 1);
  Printf.printf "%b %b %b\n" (copy = b) (b = b) (compare b copy < 0);
  let table = Hashtbl.create 1 in
  Hashtbl.add table b "b";
  ignore b#next;
  print_endline (Hashtbl.find table b)

module type Parent = sig
  class c : object method name : string end
end

(* One piece of code, whose parent changes from call to call. *)
let extend (module P : Parent) suffix =
  object
    inherit P.c as super
    method! name = super#name ^ suffix
  end

let parent (name : string) : (module Parent) =
  (module struct
    class c = object val name = name method name = name end
  end)

let () =
  let one = parent "one" and two = parent "two" in
  List.iteri (fun i p -> print_endline (extend p (string_of_int i))#name) [ one; one; two; one ]

(* The tags of [a], [i], [q] and [y] fall on the same place of a small table. *)
let shapes =
  [
    (object method q = 1 end :> < q : int >);
    (object method a = 0 method q = 2 end :> < q : int >);
    (object method a = 0 method i = 0 method q = 3 method y = 0 end :> < q : int >);
    (object method q = 4 method qq = 0 method r = 0 method s = 0 method t = 0 method u = 0 end
      :> < q : int >);
  ]

let () =
  List.iter (fun shape -> print_int shape#q) (shapes @ List.rev shapes);
  let call name shape : int =
    Obj.magic (CamlinternalOO.send (Obj.magic shape) (Oo.public_method_label name))
  in
  List.iter (fun shape -> print_int (call "q" shape)) shapes;
  print_newline ()

let () =
  let tools =
    object (self)
      val mutable weight = 0.5
      method id : 'a. 'a -> 'a = fun x -> x
      method pair (a, b) = a + b
      method scale ?(by = 2.) ~value () = weight <- weight *. by; weight *. value
      method loop n total = if n = 0 then total else self#loop (n - 1) (total + 1)
    end
  in
  let waiting = tools#scale ~value:3. in
  Printf.printf "%d %s %d %g %d\n" (tools#id 1) (tools#id "s") (tools#pair (1, 2)) (waiting ())
    (tools#loop 10_000_000 0)

(* Slots survive collections. *)
class ['a] cell (first : 'a) =
  object
    val mutable contents = [ first ]
    method push item = contents <- item :: contents
    method length = List.length contents
  end

let () =
  let cells = Array.init 1000 (fun i -> object inherit [string] cell (string_of_int i) end) in
  for round = 1 to 200 do
    Array.iter (fun cell -> cell#push (string_of_int round)) cells
  done;
  Gc.full_major ();
  Printf.printf "%d\n" (Array.fold_left (fun total cell -> total + cell#length) 0 cells)
