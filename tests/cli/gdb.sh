# needs: gdb
# Breakpoints, steps and values under -O0 -g.
samples=$(dirname "$1")/../../samples
cp "$samples/fact.ml" "$samples/values.ml" .

# debug PROGRAM COMMAND...
debug() {
  program=$1
  shift
  printf '%s\n' 'set width 0' "$@" > commands
  gdb -nx -batch -iex "add-auto-load-safe-path $PWD" -x commands "./$program" 2>&1 |
    sed -E -e '/^$|thread_db|^\[Inferior|^warning: Error disabling address/d' \
      -e 's/0x[0-9a-f]+ in //' -e 's/ at 0x[0-9a-f]+//'
}

mlc -O0 -g fact.ml -o fact
debug fact 'break fact' run step step bt delete 'break fact.ml:3' continue 'print n + 1' \
  delete 'break fact if n == 0' continue 'print n'
mlc -O0 -g values.ml -o values
debug values 'break report' 'break values.ml:14' run next next 'info locals' \
  continue 'info locals' up 'info locals' delete 'break area' continue step

write kinds.ml \
  'type colour = Red | Green' \
  'exception Odd of int * string' \
  'let limit = 7 and names = List.init 2 string_of_int' \
  'module Sub = struct' \
  '  let show n any =' \
  '    let colour = Green and flag = n > 0 and text = String.make n (Char.chr 10) in' \
  '    let numbers = Array.init n succ and floats = [| 0.5; float n |] in' \
  '    let maybe = Some (Some (-n)) and tags = [ `A; `B n ] and wide = Int64.of_int n in' \
  '    let error = Odd (n, text) and delayed = lazy (n + 1) and f = ( + ) n in' \
  '    let rec ring = 1 :: n :: ring in' \
  '    Gc.compact ();' \
  '    ignore (Sys.opaque_identity any)' \
  'end' \
  'let () = Sub.show 2 (1, "two", 3.); print_newline ()'
mlc -O0 -g -w -a kinds.ml -o kinds
debug kinds 'set print elements 8' 'break Sub.show' 'break kinds.ml:12' run continue \
  'info args' 'info locals' 'print limit' 'print names'

echo 'mlc debug needs no setting, and passes the arguments on:'
write 'a: b/words.ml' 'let count words =' '  List.length words' \
  'let () = print_int (count (List.tl (Array.to_list Sys.argv)))'
printf '%s\n' 'break count' run | mlc debug 'a: b/words.ml' -- one 'two three' > log 2>&1
grep -o -e 'count (words=.*)' -e 'auto-load' log
