(* Objects: method calls over a large mixed collection, and many short-lived instances. *)

class virtual shape (name : string) =
  object (self)
    val mutable visits = 0
    method virtual area : int
    method name = name
    method visit = visits <- visits + 1
    method weight = self#area + visits
  end

class square side =
  object
    inherit shape "square"
    method area = side * side
  end

class triangle base height =
  object
    inherit shape "triangle" as super
    method area = base * height / 2
    method! weight = super#weight + 1
  end

class counter =
  object
    val count = 0
    method count = count
    method add n = {<count = count + n>}
  end

let make n : shape = if n mod 3 = 0 then new square (n land 63) else new triangle (n land 31) 6

let () =
  let shapes = Array.init 100_000 make and total = ref 0 in
  let measure shape =
    shape#visit;
    total := !total + shape#weight + String.length shape#name
  in
  for _ = 1 to 200 do
    Array.iter measure shapes
  done;
  Printf.printf "large %d\n" !total;
  let tally = ref (new counter) in
  for n = 1 to 4_000_000 do
    tally := !tally#add (make n)#weight
  done;
  Printf.printf "small %d\n" !tally#count
