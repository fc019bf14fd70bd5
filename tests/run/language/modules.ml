(* flags: -w -a *)

module Outer = struct
  exception Inner of int
  module Make (X : sig end) (Y : sig end) = struct exception Made let here () = __FUNCTION__ end
  let first = 1
  let first = first + 1
  external twice : int -> int -> int = "%addint"
  module Alias = List
  module Own = struct let value = 5 let hidden = 6 end
  module Again = Own
end

include struct exception Included let included = 3 end
open struct exception Opened let opened = 4 end
module Made = Outer.Make (struct end) (struct end)
module Remade = Outer.Make (struct end) (struct end)
module Id (X : sig exception E end) = X
module Argument = Id (struct exception E end)
module Unit () = struct exception Generated end
module Generated = Unit ()
module Ignoring (_ : sig end) = struct exception Ignored end
module Ignored = Ignoring (Made)

module type Exception = sig exception E end

let () =
  let exception Local in
  let module M = struct exception Within end in
  let module P = (val (module struct exception E end : Exception)) in
  List.iter
    (fun error -> print_endline (Printexc.to_string error))
    [
      Outer.Inner 1; Included; Opened; Made.Made; Argument.E; Generated.Generated; Ignored.Ignored;
      Local; M.Within; P.E;
    ];
  print_endline (Made.here ());
  print_endline (match Made.Made with Remade.Made -> "shared" | _ -> "distinct")

module Narrow : sig
  module Again : sig val hidden : int end
  val twice : int -> int -> int
  module Alias : sig val length : 'a list -> int end
  val first : int
  exception Inner of int
end =
  Outer

module Widen (F : functor (X : sig val b : int val a : int end) -> sig val sum : int end) =
  F (struct let a = 10 let b = 20 end)

module Applied =
  Widen (functor (X : sig val a : int end) -> struct let other = 0 let sum = X.a + 1 end)

let () =
  Printf.printf "%d %d %d %d %d %d\n" Narrow.Again.hidden (Narrow.twice 2 3)
    (Narrow.Alias.length [ 1 ])
    Narrow.first Applied.sum (included + opened)

module rec Even : sig
  val test : int -> bool
  val delayed : int Lazy.t
  module Inner : sig val get : unit -> int end
end = struct
  let test n = n = 0 || Odd.test (n - 1)
  let delayed = lazy (Odd.limit + 1)
  module Inner = struct let get () = Odd.limit end
end

and Odd : sig
  val test : int -> bool
  val limit : int
  val early : string
  val copied : int -> bool
end = struct
  let test n = n <> 0 && Even.test (n - 1)
  let limit = Late.base * 2
  let early = try string_of_bool (Even.test 0) with Undefined_recursive_module _ -> "undefined"
  let copied = Even.test
end

and Late : sig val base : int end = struct let base = 21 end

let () =
  Printf.printf "%b %b %d %d %s\n" (Even.test 10) (Odd.copied 3) (Lazy.force Even.delayed)
    (Even.Inner.get ()) Odd.early

module type Show = sig type t val value : t val show : t -> string end

let pack (type a) value show =
  (module struct type t = a let show = show let value = value end : Show)
let () =
  List.iter
    (fun (module S : Show) -> print_endline (S.show S.value))
    [ pack 1 string_of_int; pack 2.5 string_of_float ]

let () =
  let open struct let local = print_string "opened "; 1 end in
  let named () = (fun () -> __FUNCTION__) () in
  let file, line, first, last = __POS__ in
  Printf.printf "%d %s %s %d %d %d %d\n" local (named ()) __MODULE__ __LINE__ line first last;
  let (_, line, first, last), _ = __POS_OF__ (1 + 1) in
  Printf.printf "%d %d %d\n" line first last
