# needs: ocamlopt
# The early stages equal ocamlopt's, and mlc compare sets the later ones beside its.
root=$(dirname "$1")/../..
cp "$root/samples/fact.ml" "$root/samples/lists.ml" "$root/samples/hello.ml" .
for stage in parsetree interface; do
  mlc compare --stage $stage "$root"/samples "$root"/tests/bench "$root"/tests/run/*/ \
    "$root"/tests/accept/*/ > log
  echo "$stage: [exit $?]"
  grep '^\[[0-9/]*\] ' log | grep -v ': agrees$'
done
write tuples.ml 'let scale x = let a, b = if x > 0 then (x, 1) else (-x, -1) in a * b' \
  'let sum x y = let (a, b), c = (x, y), x + y in print_int a; let d, _ = b, c in d' \
  'let whole x = let (a, b) as pair = (x, x) in (a + b, pair)' \
  'let pair = (1, 2)' 'let first, second = pair' \
  'let local x = let add y = y + x in if x > 0 then add 1 else add 2' \
  'let rec fib = function 0 -> 0 | 1 -> 1 | n -> fib (n - 1) + fib (n - 2)'
for compiler in mlc ocamlopt; do
  $compiler -stop-after lambda -drawlambda -dcanonical-ids tuples.ml 2>&1 |
    tr -d ' \n' > $compiler.raw
done
cmp mlc.raw ocamlopt.raw
mlc compare --stage lambda . | tail -1
show mlc compare --stage lambda --width 70 hello.ml
mlc compare --stage clambda lists.ml | grep -c 'fun camlLists.hd '
mlc compare --stage asm --width 60 lists.ml > log
echo "[exit $?]"
grep -e '^-- camlLists.[a-z]* ' log | sort
awk 'length > 60' log
mlc compare --stage startup --width 60 hello.ml > log
sed -n '/^-- entry order/,/^-- section sizes/p' log
grep -c -e '^startup.o  *startup.o$' -e '^\.text  *[0-9]* *| \.text ' log
show mlc compare --stage cmm hello.ml
