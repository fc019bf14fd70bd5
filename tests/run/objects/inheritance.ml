(* Late binding, several parents, private methods, and hiding. *)

let say = print_endline

class virtual named (name : string) =
  object (self)
    val mutable greetings = 0
    method virtual sound : string
    method private decorate text = "<" ^ text ^ ">"

    method greet =
      greetings <- greetings + 1;
      Printf.sprintf "%s says %s (%d)" name (self#decorate self#sound) greetings

    initializer say ("made " ^ name)
  end

class dog name =
  object
    inherit named ("dog " ^ name)
    method sound = "woof"
  end

class loud name times =
  object
    inherit dog name as super
    method! sound = String.concat "" (List.init times (fun _ -> super#sound))
    method! private decorate text = super#decorate (String.uppercase_ascii text)
    method reset = greetings <- 100
  end

let () =
  let rex = new loud "rex" 2 in
  say rex#greet;
  rex#reset;
  List.iter (fun (animal : dog) -> say animal#greet) [ new dog "fido"; (rex :> dog) ]

(* Each copy of a parent keeps its own arguments; a variable of one name is shared. *)
class tagged tag =
  object
    val mutable count = 0
    method tag = count <- count + 1; tag ^ string_of_int count
    initializer say ("tagged " ^ tag)
  end

class twice =
  object
    inherit tagged "left" as left
    inherit! tagged "right" as right
    method both = let first = left#tag in first ^ " " ^ right#tag
  end

let () = say (new twice)#both; say (new twice)#tag

(* What a class type hides is out of reach of an heir, which may reuse its name at another type. *)
class secretive : object method reveal : int end =
  object (self)
    val mutable secret = 20
    method private double = 2 * secret
    method reveal = secret <- secret + 1; self#double
  end

module Sealed : sig
  class c : object method get : float end
end = struct
  class c =
    object (self)
      val secret = 1.5
      method private double = 2. *. secret
      method get = self#double
    end
end

class unaware =
  object (self)
    val secret = "text"
    method double = secret ^ secret
    inherit secretive
    inherit Sealed.c
    method all = Printf.sprintf "%s %d %g" self#double self#reveal self#get
  end

let () = say (new unaware)#all

class shy = object (self) method private word = "hello" method speak = self#word end
class bold = object inherit shy method virtual word : string end
class exposed : object method word : string method speak : string end = shy

let () = say ((new bold)#word ^ (new exposed)#word ^ (new exposed)#speak)

class virtual counting =
  object
    val virtual mutable total : int
    method bump = total <- total + 1; total
  end

class counted = object val mutable total = 41 inherit counting end

let () = Printf.printf "%d\n" (new counted)#bump

class labelled ~first ?(second = 2) (third, fourth) =
  let sum = first + second in
  let rec down n = if n = 0 then sum else down (n - 1) in
  object method result = down 3 + third + fourth end

class skipping = labelled ~second:10
class completed = object inherit skipping (100, 1000) ~first:1 end

let () = Printf.printf "%d %d\n" (new completed)#result (new labelled ~first:0 (0, 0))#result

class even n = object method holds = n = 0 || (new odd (n - 1))#holds end
and odd n = object method holds = n <> 0 && (new even (n - 1))#holds end

class ten = even 10

let () = Printf.printf "%b %b\n" (new ten)#holds (new odd 10)#holds

module rec Ping : sig
  class c : int -> object method run : string end
end = struct
  class c n = object method run = if n = 0 then "." else "ping " ^ (new Pong.c (n - 1))#run end
end

and Pong : sig
  class c : int -> object method run : string end
end = struct
  class c n = object method run = "pong " ^ (new Ping.c n)#run end
end

let () = say (new Ping.c 2)#run
