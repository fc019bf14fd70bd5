# A unit on the search path hides the Stdlib's module of that name, until Stdlib is opened again.
write lib/option.ml 'let origin = Option.value (Some "our own") ~default:""'
write main.ml 'let () = print_endline Option.origin' \
  'let () = print_endline Stdlib.(Option.get (Some "standard"))'
show mlc -I lib lib/option.ml main.ml -o main
show ./main
