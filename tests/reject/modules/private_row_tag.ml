module M : sig type t = private [< `A ] end = struct type t = [ `A | `B ] end
