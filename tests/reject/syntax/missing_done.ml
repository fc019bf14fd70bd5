let () =
  for i = 1 to 2 do
    print_int i

let next = 1
