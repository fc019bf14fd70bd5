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
