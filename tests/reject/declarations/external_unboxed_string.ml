external f : (string [@unboxed]) -> int = "f" "f_native"
