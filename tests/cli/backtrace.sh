# With the optimiser on, a backtrace has the line of a `failwith` in tail position, and shows a
# handler that does not match as a mere call.
write main.ml 'let check n = if n > 2 then failwith "large" else n
let guarded n = try check n + 1 with Not_found -> 0
let () = print_int (guarded (Sys.opaque_identity 3))'
mlc -g main.ml -o main
OCAMLRUNPARAM=b ./main 2>&1 | sed -e 's/ in file.*, line / /' -e 's/, characters.*//' | grep Main
