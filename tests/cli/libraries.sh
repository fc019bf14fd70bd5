# Archives link only the units in use; packs keep like-named members apart.
write lib/used.ml 'let () = print_endline "used"' 'let x = 1'
write lib/unused.ml 'let () = print_endline "unused"'
write main.ml 'let () = Printf.printf "%d\n" Used.x'
mlc -a -I lib lib/used.ml lib/unused.ml -o lib/both.cmxa
mlc -I lib both.cmxa main.ml && show ./a.out
mlc -I lib -linkall both.cmxa main.ml && show ./a.out
show mlc -I lib main.ml both.cmxa
mlc -a -linkall lib/used.cmx lib/unused.cmx -o always.cmxa
mlc -I lib always.cmxa main.ml && show ./a.out
mlc -a -o empty.cmxa && mlc -I lib empty.cmxa both.cmxa main.ml && show ./a.out

echo '--- a built-in library needs no flag, and takes the usual ones'
write words.ml 'let () = print_endline (Str.global_replace (Str.regexp "a+") "o" "baat")'
mlc words.ml && ./a.out
mlc -I +str -I +unix unix.cmxa str.cmxa -cclib -lunix words.ml && ./a.out

echo '--- packs'
for pack in Left Right; do
  write $pack/kind.mli 'type t = Only'
  write $pack/util.ml "let name = ref \"$pack\"" 'let () = print_endline !name' 'exception Stop'
  write $pack/api.ml 'let describe Kind.Only = "from " ^ !Util.name' 'module U = Util'
  mlc -c -for-pack $pack -I $pack $pack/kind.mli $pack/util.ml $pack/api.ml
done
write right.mli 'module Kind : sig type t = Only end' \
  'module Api : sig val describe : Kind.t -> string end'
mlc -pack -o left.cmx Left/kind.cmi Left/util.cmx Left/api.cmx
mlc -pack -o right.cmx right.mli Right/kind.cmi Right/util.cmx Right/api.cmx
write util.ml 'let name = "own"'
write packed.ml 'let () = List.iter print_endline' \
  '  [Left.Api.describe Only; Right.Api.describe Only; !Left.Api.U.name; Util.name]'
mlc left.cmx right.cmx util.ml packed.ml && show ./a.out
mlc -O0 left.cmx right.cmx util.ml packed.ml && ./a.out | tail -n 4
show mlc -pack -o other.cmx Left/kind.cmi Left/util.cmx
show mlc -pack -o left.cmx Left/kind.cmi Left/api.cmx Left/util.cmx

echo '--- a pack in a pack'
write nest/leaf.ml 'let twice n = 2 * n' 'exception Odd' 'let place, _ = (__FUNCTION__, ())'
write nest/user.ml 'let four n = Inner.Leaf.twice (Inner.Leaf.twice n)'
(cd nest && mlc -c -for-pack Outer.Inner leaf.ml &&
  mlc -pack -for-pack Outer -o inner.cmx leaf.cmx && mlc -c -for-pack Outer user.ml &&
  mlc -pack -o ../outer.cmx inner.cmx user.cmx)
write nested.ml 'let () = Printf.printf "%d\n" (Outer.User.four (Outer.Inner.Leaf.twice 1))' \
  'let () = Outer.Inner.Leaf.(Printf.printf "%s %s\n" (Printexc.to_string Odd) place)'
mlc outer.cmx nested.ml && ./a.out
