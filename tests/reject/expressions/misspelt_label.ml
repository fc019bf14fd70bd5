let f ~first ~last = first + last
let x = f ~frist:1
