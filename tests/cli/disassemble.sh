# Listings name each idiom, and hold the bytes of the object file.
write idioms.ml \
  'type shape = A of int | B of int | C of int | D of int | E of int' \
  'let pair a = (a, 21)' \
  'let head = function [] -> 0 | x :: _ -> x' \
  'let get (a : int array) i = a.(i)' \
  'let set (cell : string ref) text = cell := text' \
  'let twice f x = f (f x)' \
  'let scale x = x *. 2.5' \
  'let pick f = function A n -> f n | B n -> n * n | C n -> f (n + 1) | D n -> n | E _ -> f 9' \
  'module Sub = struct let[@inline never] ( +! ) a b = a + b end' \
  'let answer = 42' \
  'let greeting = "hello"'

# has NAME TEXT...
has() {
  mlc disassemble idioms.ml "$1" > listing
  name=$1
  shift
  for text; do
    grep -qF -- "$text" listing && echo "$name: $text" || echo "$name LACKS $text"
  done
}
has pair 'idioms.ml:2  let pair a' 'allocate 24 bytes' 'header: 2 words, tag 0' \
  '43 is the integer 21' 'poll: is the minor heap full' 'cold path' 'arity 1'
has head 'tag test' 'load field 0'
has get 'bounds check' 'a bounds check failed'
has set 'write barrier' caml_remember
has twice 'live roots: 0(%rsp)' 'tail call' 'the frame table: 1 call'
has scale 'float' 'tag 253 (float)'
has pick "read the block's tag"
has 'Sub.( +! )' 'camlIdioms__Sub.'
has '(@)' 'stdlib.ml:'
has greeting '5 bytes in all'
has camlIdioms 'answer, the integer 42' 'field 0: pair'
has List.hd 'camlStdlib__List__hd:' 'list.ml:'
has print_endline 'camlStdlib__print_endline:'
ls

# same_bytes LISTING OBJECT: prints the functions whose bytes the listing does not match.
same_bytes() {
  for name in $(sed -n 's/^# section \.text\.//p' "$1"); do
    listed=$(awk -v name=".text.$name" '/^# section/ { on = $3 == name }
      on && /^ / { print substr($0, 9, 31) }' "$1" | tr -d ' \n')
    objcopy -O binary -j ".text.$name" "$2" bytes
    [ "$listed" = "$(od -An -v -tx1 bytes | tr -d ' \n')" ] || echo "$name differs"
  done
  echo "compared $1"
}
mlc -c idioms.ml && mv idioms.o plain.o
mlc -S -c idioms.ml
same_bytes idioms.s plain.o
mlc -O0 -g -S -c idioms.ml
same_bytes idioms.s idioms.o
mlc disassemble List > list.s
same_bytes list.s "$(mlc -where)/stdlib__List.o"
grep -c '(bad)' idioms.s list.s

show mlc disassemble idioms.ml twise
show mlc disassemble Array.length
show mlc disassemble missing.ml
