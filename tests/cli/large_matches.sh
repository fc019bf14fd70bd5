# Matches that are large enough to become tables.
cases() { seq 0 "$1" | sed "s/.*/$2/"; }
{
  echo 'let number = function'
  cases 299 '| "key&" | "a longer key, &" -> &'
  echo '| "" -> 1000 | other -> -String.length other'
  echo 'let plus x = function'
  cases 149 '| "&" -> x + &'
  echo '| _ -> raise Not_found'
  echo 'let rank = function'
  cases 149 '| "&\\000" -> &'
  echo '| _ -> -1'
  echo 'type t ='
  cases 19 '| Plain& | Boxed& of int'
  echo 'let name = function'
  cases 19 '| Plain& -> "plain&" | Boxed& _ -> "boxed&"'
  echo 'let weight = function'
  cases 15 '| Plain& -> &.5'
  echo '| Boxed3 n -> float n | _ -> 0.25'
  cat <<'END'
let all count holds = List.for_all holds (List.init count Fun.id)
let () =
  let open Printf in
  printf "%b " (all 300 (fun i -> number (sprintf "key%d" i) = i));
  printf "%b " (all 300 (fun i -> number (sprintf "a longer key, %d" i) = i));
  printf "%b " (all 150 (fun i -> plus 1 (string_of_int i) = i + 1));
  printf "%b\n" (all 900 (fun i -> rank (sprintf "%d\000" i) = if i < 150 then i else -1));
  printf "%d %d %d\n" (number "") (number "key300") (try plus 1 "150" with Not_found -> 0);
  List.iter
    (fun it -> printf "%s %g\n" (name it) (weight it))
    (Sys.opaque_identity [ Plain0; Plain15; Plain19; Boxed0 1; Boxed3 7; Boxed19 1 ])
END
} > tables.ml
mlc -dcheck tables.ml -o tables && ./tables
mlc -dcheck -O0 tables.ml -o unoptimised && [ "$(./tables)" = "$(./unoptimised)" ] && echo same
