let () = Printf.printf "%-d" 1
