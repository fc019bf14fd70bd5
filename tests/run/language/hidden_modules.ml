(* An alias of a hidden module needs a field of its own, which moves the others. *)
open struct
  module Hidden = struct
    module Inner = struct let value = 1 end
  end
end

module Exposed = Hidden.Inner

module Nested = struct
  open struct
    module Secret = struct let value = 2 end
  end

  module Deep = struct
    module Alias = Secret

    let after = 3
  end

  let last = 4
end

module Shadowing () = struct
  include struct
    module Version = struct let value = 5 end
  end

  module Older = Version

  include struct
    module Version = struct let value = 6 end
  end

  let last = 7
end

module Made = Shadowing ()

let () =
  List.iter print_int [ Exposed.value; Nested.Deep.Alias.value; Nested.Deep.after; Nested.last ];
  List.iter print_int [ Made.Older.value; Made.Version.value; Made.last ];
  print_newline ()

(* Hiding a module asks nothing of the items that do not mention it. *)

module _ = struct
  open struct module Unexported = struct end end

  module type Pair = sig
    module First : sig module Inner : sig val value : int end end
    module Second = First
  end

  module Extend (P : Pair) = struct
    include P.Second

    let last = 9
  end

  module Cyclic (_ : sig end) = struct
    type t = private [ `Next of t ]
  end

  module Same (X : sig end) : sig type t = Cyclic(X).t end = Cyclic (X)

  module Extended = Extend (struct
    module First = struct module Inner = struct let value = 8 end end
    module Second = First
  end)

  let () = Printf.printf "%d%d\n" Extended.Inner.value Extended.last
end
