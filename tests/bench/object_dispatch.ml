(* Objects: a visitor over a tree of several classes, and immediate objects that live briefly. *)

class type expression = object
  method accept : visitor -> int
end

and visitor = object
  method number : int -> int
  method sum : expression -> expression -> int
  method product : expression -> expression -> int
  method negation : expression -> int
end

class number n = object method accept (v : visitor) = v#number n end
class sum a b = object method accept (v : visitor) = v#sum a b end
class product a b = object method accept (v : visitor) = v#product a b end
class negation a = object method accept (v : visitor) = v#negation a end

class evaluator =
  object (self)
    val mutable steps = 0
    method private visit (e : expression) = steps <- steps + 1; e#accept (self :> visitor)
    method number (n : int) = n
    method sum a b = self#visit a + self#visit b
    method product a b = (self#visit a * self#visit b) land 0xffff
    method negation a = -self#visit a
    method steps = steps
  end

let rec tree depth seed : expression =
  let child k = tree (depth - 1) (((seed * 31) + k) land 0xfffff) in
  if depth = 0 then new number (seed land 255)
  else
    match seed mod 5 with
    | 0 -> new negation (child 1)
    | 1 | 2 -> new sum (child 2) (child 3)
    | _ -> new product (child 4) (child 5)

let range first last =
  object
    val mutable next = first
    method is_done = next > last
    method take = next <- next + 1; next - 1
  end

let scaled factor source =
  object
    method is_done = source#is_done
    method take = factor * source#take
  end

let drain source =
  let total = ref 0 in
  while not source#is_done do
    total := !total + source#take
  done;
  !total

let () =
  let evaluator = new evaluator and total = ref 0 in
  for seed = 1 to 40 do
    let expression = tree 14 seed in
    for _ = 1 to 100 do
      total := !total + expression#accept (evaluator :> visitor)
    done
  done;
  Printf.printf "visitor %d in %d steps\n" !total evaluator#steps;
  Printf.printf "long stream %d\n" (drain (scaled 3 (range 1 20_000_000)));
  for n = 1 to 5_000_000 do
    total := !total + drain (scaled n (range 1 2))
  done;
  Printf.printf "short streams %d\n" !total
