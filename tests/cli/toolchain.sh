# The commands that dune and Makefiles call.
mlc toolchain tools && mlc toolchain tools
PATH=$PWD/tools:$PATH
show ocamlc -version
test "$(dirname "$(ocamlopt.opt -where)")" = "$(pwd -P)/tools" && echo 'the library is beside them'
ocamlc -config | grep -e ^version -e ^native_dynlink -e ^supports_shared

write a.mli 'val x : B.t' 'val y : C.t'
write a.ml 'let x = B.x' 'let y = C.y' 'let () = print_endline (E.greet ())'
write b.ml 'type t = int' 'let x = 1'
write c.mli 'type t' 'val y : t'
write c.ml 'type t = unit' 'let y = ()'
write sub/e.ml 'external greet : unit -> string = "greet"'
show ocamldep -I sub a.ml a.mli b.ml
show mlc -depend -native -all -one-line -I sub a.ml a.mli b.ml
show ocamldep -modules a.ml sub/e.ml
show ocamldep -sort a.ml a.mli b.ml c.ml c.mli
write broken.ml 'let x ='
ocamldep broken.ml 2>&1 | head -n 1

echo '--- ocamlc writes each .cmi, and ocamlopt reads it'
ocamlc -bin-annot -c -I sub b.ml c.mli c.ml sub/e.ml a.mli a.ml
ls a.* b.*
cat b.cmo
ocamlopt -intf-suffix .ml -c -I sub b.ml c.ml sub/e.ml a.ml
show ocamlc -a b.cmo -o b.cma
show ocamlc b.cmo -o b.byte

write greet.c '#include <caml/alloc.h>' 'value greet(value unit) { return caml_copy_string("hi"); }'
ocamlc -c greet.c && ocamlmklib -o e -oc e_stubs greet.o sub/e.cmx -lm
ocamlopt e.cmxa b.cmx c.cmx a.cmx && ./a.out

echo '--- what configure scripts and older Makefiles ask'
write probe.ml 'let () = print_endline "linked"'
ocamlc -custom -I +unix unix.cma probe.ml -cclib -lm -o probe && ./probe
ocamlc -ccopt '-o sub/named.o' -c greet.c && ls sub/named.o
write checked.ml 'let () = assert (1 > 2); print_endline "unchecked"'
OCAMLPARAM=_,noassert=1,w=-a,g=0 ocamlopt checked.ml -o checked && ./checked
show env OCAMLPARAM=g=1 ocamlopt -c checked.ml

write host.ml 'let () = try Dynlink.(loadfile (adapt_filename "plugin.cma"))' \
  '  with Dynlink.Error error -> print_endline (Dynlink.error_message error)'
ocamlopt -I +dynlink dynlink.cmxa host.ml -o host && ./host
(cd "$(ocamlc -where)" && ls dynlink threads)

echo "--- ocamlfind names the files of OCaml's own library"
for file in stdlib.cmxa str/str.cmi str/str.cmx str/str.cmxa; do write "ocaml/$file" Caml1999; done
write quote.ml 'let () = print_endline (Str.quote "a.b")'
ocamlopt -I ocaml/str ocaml/str/str.cmxa quote.ml -o quote && ./quote

echo '--- a library behind aliases'
write lib.ml 'module Tree = Lib__Tree' 'module Inner = struct module Leaf = Lib__Leaf end'
write lib__Tree.ml 'type t = Node'
write user.ml 'let root = Tree.Node'
write deep.ml 'open Lib.Inner' 'let size = Leaf.size'
show ocamldep -modules -map lib.ml -open Lib user.ml deep.ml
ocamlc -c -no-alias-deps -w -49 lib.ml lib__Tree.ml
show ocamlc -open Lib -i user.ml
show ocamlc -open Lib -short-paths -i user.ml

write taken/ocamlc 'another compiler'
show mlc toolchain taken
echo '--- without a home folder'
ls "$(HOME=/dev/null "$MLC" -where)/caml/mlvalues.h" > /dev/null && rm -r "${TMPDIR:?}"/mlc-*
