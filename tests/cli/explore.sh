# needs: chromium ocamlopt
# The page of mlc explore, in a browser.
write page.ml \
  '(* é 😀 </script><img src=x onerror="injected = true"> <!-- contents --> *)' \
  'let[@inline never] square n = n * n' \
  'let () = print_string "</script><script>injected = true</script>"' \
  'let four = square 2'
seq 1 1000 | sed 's/.*/let f& x = x + &/' >> page.ml
mlc explore page.ml -o page.html
ls
{
  cat page.html
  echo '<script>'
  cat "$(dirname "$1")/explore.js"
  echo '</script>'
} > driven.html
mkdir browser
TMPDIR=$PWD/browser chromium --headless --no-sandbox --disable-gpu --window-size=1400,900 \
  --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
  --user-data-dir=browser --dump-dom "file://$PWD/driven.html" 2> log | sed -n 's/^seen //p'

write wrong.ml 'let x = 1 + "one"'
mlc explore wrong.ml 2>&1 | head -1
show mlc explore page.ml -o page.ml
write small.ml 'let () = Helper.greet ()'
write helper.ml 'let greet () = print_endline "hi"'
show mlc explore small.ml --ocamlopt absent
grep -o '"noReference":"[^:]*' small.html
