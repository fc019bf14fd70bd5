let rec fact n =
  if n = 0 then 1
  else n * fact (n - 1)

let () = Printf.printf "%d\n" (fact 5)
