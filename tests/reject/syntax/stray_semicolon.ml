let () =
  print_string "a";

let first = 1
let second = 2
