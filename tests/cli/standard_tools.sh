# What objdump and readelf make of optimised code.
write fact.ml 'let[@inline never] rec fact n =' '  if n = 0 then 1' '  else n * fact (n - 1)' \
  'let () = print_int (fact (Array.length Sys.argv))'
mlc -g fact.ml -o fact
objdump -S --disassemble=camlFact__fact fact | grep 'else n' | sort -u
readelf -SW fact.o | grep -o ' \.text\.camlFact__[a-z]* ' | sort
readelf -p .comment fact | grep -c 'mlc [0-9]'
readelf -lW fact | awk '$1 == "GNU_STACK" { print $1, $7 }'
readelf -w fact.o 2>&1 | grep -ci -e warning -e error

echo 'Without -g, nothing has DWARF:'
mlc fact.ml -o plain
readelf -SW fact.o plain | grep -c '\.debug_'
