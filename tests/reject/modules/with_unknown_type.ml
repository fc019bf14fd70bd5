module type S = Set.S with type elts = int
