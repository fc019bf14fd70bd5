module Cache = struct
  let entries = Hashtbl.create 1
end
