external f : float -> float = "f" "g" [@@unboxed] [@@unboxed]
