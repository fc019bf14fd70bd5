# Separate compilation, and each way in which units can fail to fit together.
write a.mli 'val next : int -> int'
write a.ml 'let step = 1' 'let next n = n + step' 'let () = print_endline "a"'
write b.ml 'let () = print_int (A.next 1); print_newline ()'
show mlc -c a.ml
show mlc -c b.ml
show mlc -c a.mli a.ml b.ml
show mlc a.cmx b.cmx
show ./a.out
show ls

show mlc b.cmx a.cmx
show mlc b.cmx
show mlc a.cmx a.cmx b.cmx
show mlc a.cmx nowhere.cmx

echo '--- a stale implementation, then a stale interface'
write a.ml 'let next n = n + 2'
mlc -c a.ml
show mlc a.cmx b.cmx
mlc -c b.ml
write a.mli 'val next : int -> int' 'type t'
write a.ml 'let next n = n + 2' 'type t'
mlc -c a.mli a.ml
show mlc a.cmx b.cmx

echo '--- an opaque unit changes without its users'
mlc -opaque -c a.mli a.ml b.ml
write a.ml 'let next n = n + 40' 'type t'
mlc -c a.ml
mlc a.cmx b.cmx && ./a.out

echo '--- without -opaque, a missing .cmx is worth a warning'
mlc -c a.mli && rm a.cmx
show mlc -c b.ml

echo '--- damaged files'
mlc -c a.ml
for kind in cmx cmi; do
  cp "a.$kind" whole
  head -c 40 whole > "a.$kind"
  show mlc -c b.ml
  : > "a.$kind"
  show mlc -c b.ml
  echo Caml1999X036 > "a.$kind"
  show mlc -c b.ml
  sed '1s/[0-9]*\.[0-9]*\./0.0./' whole > "a.$kind"
  show mlc -c b.ml
  mv whole "a.$kind"
done
rm a.o
show mlc a.cmx
