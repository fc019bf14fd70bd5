let numbers = 1_000, 0xFFl, 0o17L, 0b1n, 1z, 1., 1e-3, 0x1.8p+2, 1.5g
let characters = 'a', '\n', '\\', '\'', '"', '\065', '\x41', '\o101', '\ '
let strings = "a\tb\"\\\065\x41\o101\u{1F42B}", "one \
               line", "two
lines", {|\n"|}, {end| |} |end}
let \#let = fun ~\#in:x' (_ : '\#type) -> `\#as
let été = Œuf.ça
(* A comment (* nests *), and skips "*)", {|*)|}, '"' and the quote in x'. *)
(*** Not documentation. *)
# 40 "generated.ml"
let after_a_directive = ()
