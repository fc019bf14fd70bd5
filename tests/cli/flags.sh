# The flags that name inputs and outputs, and those that change the language.
write hello.ml 'let () = print_endline __MODULE__'
show mlc
show mlc -verbos hello.ml
show mlc hello.ml -o
show mlc -ppx rewriter hello.ml
show mlc -w '+4..' hello.ml
show mlc missing.ml
show mlc notes.txt
show mlc hello.ml -o hello.ml
show mlc hello.ml -o no/such/folder
show mlc hello.ml -o /dev/null
show mlc -cc no-such-compiler hello.ml
show mlc -vnum
show mlc -config-var word_size
mlc -help | grep -e ' -dstartup'

echo '--- the name of the unit comes from -o'
cp hello.ml source.txt
mlc -O3 -inline 100 -short-paths -o lib__Other.cmx -c -impl source.txt
mlc lib__Other.cmx -o "it's a program" && "./it's a program"

echo '--- -args, -pp, -open, -I'
write deep/base.ml 'let greeting = "hi"'
write user.ml 'let () = print_endline GREETING'
write arguments -I deep -pp 'sed s/GREETING/greeting/' base.cmx user.ml -open Base
mlc -c deep/base.ml && mlc -args arguments && ./a.out
write loop -args loop
show mlc -args loop

echo '--- -H'
write middle/relay.ml 'type t = Base.t' 'let x = Base.x'
write deep/base.ml 'type t = int' 'let x : t = 1'
write indirect.ml 'let y = Relay.x + 1'
write direct.ml 'let y = Base.x'
mlc -c -I deep deep/base.ml middle/relay.ml
show mlc -c -I middle -H deep indirect.ml
show mlc -c -I middle -H deep direct.ml

echo '--- -noassert, -i, -stop-after, -warn-error'
write check.ml 'let () = assert (Array.length Sys.argv = 9)' 'let pair = (1, "a")'
mlc check.ml && show ./a.out
mlc -noassert check.ml && show ./a.out
show mlc -i check.ml
rm check.cm* check.o
mlc -stop-after typing check.ml && ls check.*
write unused.ml 'let f () = let x = 1 in ()'
show mlc -w +70 -warn-error +a -c unused.ml
ls unused.*

echo '--- the same inputs give the same bytes'
mlc hello.ml -o first && mlc hello.ml -o second && cmp first second
mlc -static hello.ml -o static 2> /dev/null && ./static
