# The toolchain's ocaml, which runs the scripts that builds call.
mlc toolchain tools
PATH=$PWD/tools:$PATH
show ocaml -vnum

write lib/shapes.ml "$(printf '\357\273\277')let sides = 4"
write lib/used.ml 'let greeting = "hello"' 'let place = __LOC__'
write make-config.ml '#!/usr/bin/env ocaml' '#directory "lib";;' '#load "unix.cma"' \
  '#use "used.ml"' '#mod_use "shapes.ml";;' '#warnings "-8";;' \
  'type t = A' 'type t = B | C' 'let cache = ref []' 'let f B = ()' \
  'let o = object method use text = text end' 'let text = o' '#use "(* a method *)";;' \
  'Printf.printf "%s %d %s\n%s\n%s\n" greeting Shapes.sides text place __LOC__;;' \
  'print_endline (String.concat " " (Array.to_list Sys.argv));;' \
  'exit (min 3 (Unix.getpid ()))'
show ocaml -I +unix unix.cma make-config.ml -o 'two words'
ls

echo '--- as dune runs a dune file in OCaml syntax'
write wrapper.ml \
  'let () = Hashtbl.add Toploop.directive_table "require" (Toploop.Directive_string ignore);;' \
  '#require "unix"' 'let () = print_endline "(rule)"'
show ocaml -I +compiler-libs wrapper.ml

echo '--- refusals'
write wrong.ml '#load "str.cma";;' 'let x = 1 + ""'
ocaml wrong.ml 2>&1 | head -n 1
write package.ml '#require "str,yojson"'
show ocaml package.ml
write loop.ml '#use "loop.ml"'
show ocaml loop.ml
show ocaml
