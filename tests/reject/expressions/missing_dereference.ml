let count = ref 0
let next = succ count
