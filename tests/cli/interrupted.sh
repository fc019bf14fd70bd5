# A link that fails or is interrupted leaves the old output, and nothing else.
write hello.ml 'let () = print_endline "old"'
mlc hello.ml -o hello
write hello.ml 'let () = print_endline "new"'
# shellcheck disable=SC2016
write interrupting '#!/bin/sh' 'for last; do :; done' \
  'echo half > "$last"' 'kill -TERM $PPID' 'exit 1'
chmod +x interrupting
(mlc -cc ./interrupting hello.ml -o hello; echo "[exit $?]") 2> /dev/null
./hello

echo '--- a long job ends at once, without its temporary folders'
# shellcheck disable=SC2016
write slow '#!/bin/sh' 'kill -TERM $PPID' 'while kill -0 $PPID; do sleep 0.1; done'
chmod +x slow
(mlc disassemble -pp ./slow hello.ml; echo "[exit $?]") 2> /dev/null
(mlc compare --ocamlopt ./slow hello.ml; echo "[exit $?]") 2> /dev/null

echo '--- no room'
write large.ml "let text = \"$(head -c 9000 /dev/zero | tr '\0' x)\""
(ulimit -f 4 && mlc -c large.ml; echo "[exit $?]") 2>&1 | cat
ls large.*
echo '--- no cc'
show env PATH=/nowhere "$MLC" hello.ml | sed 1d
