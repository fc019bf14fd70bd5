type a = b list
and b = a * int
