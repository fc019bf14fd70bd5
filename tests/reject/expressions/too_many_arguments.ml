let () =
  print_string "a"
  print_newline ()
