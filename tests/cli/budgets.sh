# Outside loops, only a program, or -Omax, gets a copy of a function for its argument.
write work.ml 'let report name measure =' \
  '  let line x = Printf.printf "%s %d %d\n" name x (measure x + measure (x + 1)) in' \
  '  line 1; print_endline name; line (measure 2); print_endline name; line (measure 3);' \
  '  print_endline name; line (measure 4); print_endline name; line (measure 5)' \
  'let once () = report "once" succ'

copies() {
  mlc -c "$@" work.ml
  nm work.o | grep -c -F 'report$$for.once'
}

echo '--- definitions alone'
copies
echo '--- with -Omax'
copies -Omax
echo '--- with a statement'
echo 'let () = once ()' >> work.ml
copies
echo '--- with an interface that offers values'
write work.mli 'val once : unit -> unit'
copies work.mli
