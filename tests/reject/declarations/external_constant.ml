external zero : int = "zero"
