(* An alias that goes through a shadowed one still names its target. *)
module Engine = struct
  module Rules = struct
    type t = { size : int }
  end
end

module Import = struct
  include struct
    module Config = Engine
  end

  module Config = struct
    module Rules = Config.Rules
  end
end

let same (rules : Import.Config.Rules.t) : Engine.Rules.t = rules
