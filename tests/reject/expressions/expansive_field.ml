type t = { cell : 'a. 'a list ref }
let x = { cell = ref [] }
