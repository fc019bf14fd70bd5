# mlc compare, against stand-ins for ocamlopt that are mlc with a twist.
write same '#!/bin/sh' 'exec mlc "$@"'
write other '#!/bin/sh' 'exec mlc -pp "sed -e s/two/three/ -e s/0/1/" "$@"'
chmod +x same other
write programs/plain.ml 'let () = print_endline "plain"'
write programs/words.ml 'let () = List.iter print_endline ["one"; "two"]; exit 0'
show mlc compare --ocamlopt ./same programs
show mlc compare --ocamlopt ./other programs
show mlc compare --ocamlopt nothing programs
show mlc compare --runs 0 programs
write endless.ml 'let () = Unix.sleep 1000'
mlc compare --ocamlopt ./same --timeout 5 endless.ml > log
echo "[exit $?]"
mlc compare --ocamlopt ./same --time --runs 2 programs | sed 's/  *[0-9][0-9.]*/ N/g'

# Several files, arguments, files that they name, and standard input.
write several/shout.mli 'val line : string -> unit'
write several/shout.ml 'let line text = print_endline (String.uppercase_ascii text)'
write several/main.ml 'let () = Shout.line (read_line () ^ input_line (open_in Sys.argv.(1)))'
write data/name 'world'
write input 'hello, '
show mlc compare --ocamlopt ./same --stdin input several -- data/name
mlc compare --ocamlopt ./same --json several/main.ml -- data/name < input 2> log

echo 'A module beside a program hides that of the Stdlib, but another program does not:'
write hiding/type.ml 'type t = Unit'
write hiding/queue.ml 'let () = print_int 1'
write hiding/main.ml 'let () = Queue.add Type.Unit (Queue.create ())'
mlc compare --ocamlopt ./same hiding | tail -1
