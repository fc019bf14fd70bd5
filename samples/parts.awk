# Adds up the code of an executable by part: nm -CS -t d PROGRAM | awk -f parts.awk
function part(name) {
  if (name ~ /^mlc_runtime::gc::/) return "collector"
  if (name ~ /^mlc_runtime::io::|^caml_ml_/) return "channels"
  if (name ~ /^mlc_runtime::(poll|signals|threads|world)::/) return "polls, signals and domains"
  if (name ~ /^mlc_runtime::(backtrace|exit|fail)::/) return "exceptions and backtraces"
  if (name ~ /^mlc_runtime::stack::/) return "stacks and frame tables"
  if (name ~ /^caml[A-Z]/) return "OCaml code"
  if (name ~ /^(core|alloc)::/) return "Rust's collections"
  return "start-up, stubs and the rest"
}

$3 ~ /^[tT]$/ { bytes[part($4)] += $2 }
END { for (name in bytes) printf "%-30s %6d\n", name, bytes[name] | "sort" }
