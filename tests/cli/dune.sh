# needs: dune
# A plain dune build of libraries, C stubs, generated code and a test, in both profiles.
mlc toolchain tools
PATH=$PWD/tools:$PATH
unset OCAMLLIB OCAMLPATH
mkdir project && cd project || exit

write dune-project '(lang dune 3.0)' '(package (name shapes))'
write lib/dune '(library (name shapes) (public_name shapes)' \
  ' (libraries bytes dynlink str threads.posix unix)' \
  ' (foreign_stubs (language c) (names stubs)))' \
  '(rule (with-stdout-to sides.ml (run %{ocaml} %{dep:generate.script} 4)))'
write lib/generate.script 'Printf.printf "let square = %s" Sys.argv.(1)'
write lib/stubs.c '#include <caml/mlvalues.h>' \
  'value product(value a, value b) { return Val_long(Long_val(a) * Long_val(b)); }'
write lib/square.mli 'val perimeter : int -> int'
write lib/square.ml 'external product : int -> int -> int = "product"' \
  'let perimeter side = product Sides.square side'
write test/dune '(* -*- tuareg -*- *)' \
  'let () = Jbuild_plugin.V1.send "(test (name check) (libraries shapes))"'
write test/check.ml \
  'let () = Thread.(join (create (Printf.printf "%d\n") (Shapes.Square.perimeter 3)))'

show dune build --root . --no-print-directory
show dune test --root . --no-print-directory
show dune test --root . --no-print-directory --profile release

echo '--- a bytecode executable does not fail the build, but refuses to run'
write bin/dune '(executable (name both) (modes byte exe))'
write bin/both.ml 'let () = print_endline "native"'
show dune build --root . --no-print-directory
show _build/default/bin/both.exe
show _build/default/bin/both.bc

echo '--- warnings are errors in the dev profile'
echo 'let unused = 0' >> lib/square.ml
dune build --root . --no-print-directory 2>&1 | grep -e ^File -e ^Error | sort -u
