open Set.Make
