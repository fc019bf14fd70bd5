type 'a id = 'a
type 'a phantom = int
type number = int
let through_identity (x : 'a) : 'a id = x
let kept (x : number) = x
let dropped () = let module M = struct type t = A end in (1 : M.t phantom)
let expanded () = let module M = struct type t = int list end in ([] : M.t)

let relaxed = (fun () -> []) ()
let under_phantom : 'a phantom = (fun () -> 1) ()

module Private : sig type t = private int val zero : t end = struct type t = int let zero = 0 end
let opened = (Private.zero :> int)

module Box (X : sig type t end) = struct type t = Box of X.t type u = X.t list end
module Anonymous = Box (struct type t = int end)
module Key = struct type t = string end
module Alias = Key
let applicative (x : Box(Key).t) : Box(Alias).t = x

module type S = sig type t val x : t end
module type T = S
let package (m : (module S with type t = int)) : (module T with type t = int) = m
