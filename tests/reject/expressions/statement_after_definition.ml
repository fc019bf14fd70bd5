let x = 3
print_int x
