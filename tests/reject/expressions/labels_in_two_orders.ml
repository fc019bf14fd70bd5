let g f = f ~a:1 ~b:2 + f ~b:2 ~a:1
