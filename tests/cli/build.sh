# mlc build finds and orders modules, and does again only what a change calls for.
build() {
  echo "--- $1"
  shift
  mlc build -I lib "$@" main.ml 2>&1 | sed 's|^\[[0-9]*/[0-9]*\] ||' | sort
}
write lib/base.mli 'val value : unit -> int'
write lib/base.ml 'let value () = 1'
write middle.ml 'let double () = 2 * Base.value ()'
write aside.ml 'let text = "value"'
write never.ml 'not even OCaml ('
write main.ml 'let () = Printf.printf "%s %d\n" Aside.text (Middle.double ())' \
  'let () = Array.iteri (fun i word -> if i > 0 then print_endline word) Sys.argv' \
  'let () = if Array.length Sys.argv > 1 then exit 3'
build 'from nothing'
./main.exe
build 'nothing changed'
touch main.ml
build 'a file was touched'
write lib/base.ml 'let value () = 4'
build 'an implementation changed'
./main.exe
echo '(* A remark. *)' >> aside.ml
build 'a comment was added'
rm main.exe _mlc/aside.o
build 'outputs were removed'
write base.ml 'let value () = 5'
build 'a nearer file hides a module'
./main.exe
build 'flags changed' -O0

show mlc run main.ml -- one 'two words'
rm aside.ml
show mlc run main.ml
write aside.ml 'let text = Main.text'
show mlc run main.ml
write aside.ml 'let text = "again"'
for copy in 1 2 3 4; do mlc run -build-dir shared main.ml > "out$copy" & done
wait
cat out?
show mlc build
show mlc build main.ml -o middle.ml

echo '--- C files'
write c/main.ml 'external answer : unit -> int = "answer"' 'let () = print_int (answer ())'
write c/main.c '#include <caml/mlvalues.h>' '#include "answer.h"' \
  'value answer(value unit) { return Val_int(ANSWER); }'
write c/answer.h '#define ANSWER 41'
mlc run c/main.ml c/main.c && echo
write c/answer.h '#define ANSWER 42 /* at last */'
mlc run c/main.ml c/main.c && echo

echo '--- slips'
write slips/lexer.mll 'rule token = parse eof { () }'
write slips/main.ml 'let _ = Lexer.token'
mlc build slips/main.ml 2>&1 | tail -n 2
show mlc biuld slips/main.ml
write slips/other.ml ''
show mlc slips/other.ml -o slips/main.ml
mlc help explore | head -n 1
