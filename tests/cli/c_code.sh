# C stubs, the C options that a library records, and OCaml inside a C program.
write stubs.c '#include <caml/mlvalues.h>' \
  'value scale(value n) { return Val_long(Long_val(n) * BY); }'
write scale.ml 'external scale : int -> int = "scale"'
write main.ml 'let () = Printf.printf "%d\n" (Scale.scale 7)'
mlc -ccopt '-DBY="(2 + 1)"' stubs.c scale.ml main.ml && ./a.out

mlc -c -ccopt -DBY=5 stubs.c && mkdir lib && ar rc lib/libstubs.a stubs.o
# shellcheck disable=SC2016
mlc -a scale.cmx -cclib -lstubs -ccopt '-L$CAMLORIGIN' -o lib/scale.cmxa
mlc lib/scale.cmxa main.cmx && ./a.out
cp -R lib "it's; odd" && mlc "it's; odd/scale.cmxa" main.cmx && ./a.out
mlc -noautolink lib/scale.cmxa main.cmx -o broken 2>&1 | tail -n 2
ls broken

echo '--- each header stands alone, and says what the system has'
for header in "$(mlc -where)"/caml/*.h; do cc -Wall -Wextra -Werror -fsyntax-only "$header"; done
write launch.c '#include <caml/unixsupport.h>' 'value launch(value words) {' '#ifdef HAS_EXECVPE' \
  '  char **copy = caml_unix_cstringvect(words, "launch");' '  execvp_os(copy[0], copy);' '#endif' \
  '  caml_uerror("launch", Nothing);' '}'
write launcher.ml 'external launch : string array -> unit = "launch"' \
  'let () = try launch [| "a\000" |]' \
  '  with Unix.Unix_error (EINVAL, _, _) -> launch [| "echo"; "hi" |]'
mlc launch.c launcher.ml && ./a.out

write families.c '#include <caml/socketaddr.h>' \
  'extern const int caml_unix_socket_domain_table[];' \
  'value is_inet(value family) {' \
  '  return Val_bool(caml_unix_socket_domain_table[Int_val(family)] == AF_INET);' '}'
write family.ml 'external is_inet : Unix.socket_domain -> bool = "is_inet"' \
  'let () = assert (is_inet PF_INET && not (is_inet PF_UNIX))'
mlc families.c family.ml && ./a.out

echo '--- C code finds its own functions by name'
write lookup.c '#include <dlfcn.h>' '#include <caml/mlvalues.h>' 'void unreferenced(void) {}' \
  'value has(value name) { return Val_bool(dlsym(dlopen(0, RTLD_NOW), String_val(name))); }'
write finder.ml 'external has : string -> bool = "has"' \
  'let () = List.iter (fun name -> Printf.printf "%s %b\n" name (has name))' \
  '  [ "unreferenced"; "caml_copy_double"; "camlFinder__entry" ]'
mlc lookup.c finder.ml && ./a.out

echo '--- -output-obj'
write exported.ml 'let () = Callback.register "double" (fun n -> 2 * n)'
write host.c '#include <stdio.h>' '#include <caml/callback.h>' \
  'int main(int count, char **words) {' \
  '  caml_startup(words);' \
  '  printf("%ld\n", Long_val(caml_callback(*caml_named_value("double"), Val_long(21))));' \
  '}'
mlc -output-complete-obj exported.ml -o complete.o
cc -I "$(mlc -where)" host.c complete.o -lm -o host && ./host
mlc -output-obj exported.ml -o partial.o
cc -I "$(mlc -where)" host.c partial.o -L "$(mlc -where)" -lasmrun -lm -o host && ./host
mlc exported.ml host.c -o host && ./host
