# Each stage can be seen, and the startup unit calls the entries in link order.
write first.ml 'let rec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2)'
write empty.ml ''
write main.ml 'let () = print_int (First.fib 10); print_newline ()'
mlc -verbose -dstartup -S first.ml empty.ml main.ml -o main 2> log
./main
sed -e 's/ *[0-9.]* ms$//' -e 's/^+ cc .*/+ cc/' log | grep -v -e ^first -e ^empty
grep -o 'caml[A-Za-z_]*__entry' main.startup.s | grep -v -e Stdlib__ -e Camlinternal
grep -x 'camlFirst__entry:' first.s

has() {
  pattern=$1
  shift
  mlc -c "$@" first.ml 2>&1 > /dev/null | grep -q -e "$pattern" && echo "$* shows $pattern"
}
has "fib n" -dsource
has Pexp_ifthenelse -dparsetree
has Texp_ifthenelse -dtypedtree
has letrec -drawlambda
has camlFirst__fib -dclambda
has camlFirst__fib -dump-pass simplify
has goto -dssa
has brif -dclif
show mlc -c -dlambda -dcanonical-ids first.ml
show mlc -c -dlambda -dump-into-file first.ml
grep -c letrec first.cmx.dump

write nested.ml 'let sum a n =' '  let s = ref 0 in' '  while !s < n do s := !s + a.(!s) done;' \
  '  let first = Sys.opaque_identity a.(0) in' '  try max first !s with Exit -> 0'
show mlc -stop-after clambda -drawclambda nested.ml
