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
