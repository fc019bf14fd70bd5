# 20 "grammar.mly"
let x = 1 + then
