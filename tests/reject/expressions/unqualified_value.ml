let () = printf "%d" 1
