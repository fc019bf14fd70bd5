(* Variance and injectivity are inferred through a recursive group. *)
module Group : sig
  type +!'a tree
  type -'a visitor
end = struct
  type 'a tree = Node of 'a * 'a forest
  and 'a forest = 'a tree list

  type 'a visitor = 'a forest -> unit
end

(* Using a constrained type leaves its declaration general. *)
type 'pair first = 'a constraint 'pair = 'a * 'b

let number : (int * string) first = 1
let text : (string * int) first = ""

type 'a stream = [ `Next of 'a * 'a stream | `Stop ]
type 'a packed = Packed : 'b list * ('b -> 'a) -> 'a packed
type some_list = Some_list : 'a list -> some_list [@@unboxed]

type flag = switch [@@immediate]
and switch = On | Off

(* Within a group, the first field of a name prevails. *)
type left = { side : int }
and right = { side : string }

let side record = record.side

type colour = Red | Green
type shade = colour = private Red | Green
type 'a event = ..
type 'a event += Moved of { mutable by : 'a }
type 'a event += Shifted = Moved

external hypot : float -> float -> float = "caml_hypot_float" "hypot" [@@unboxed] [@@noalloc]
