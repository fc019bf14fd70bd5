external f : float -> float = "f" [@@unboxed]
