module F (X : sig type t = private [> `A ] end) = struct let x : X.t = `B end
