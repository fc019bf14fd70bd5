let show x =
  let y = x + 1
  print_int y

let next = 2
