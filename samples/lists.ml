let hd = function [] -> failwith "hd" | x :: _ -> x
let tl = function [] -> failwith "tl" | _ :: rest -> rest
let cons x rest = x :: rest

let () = print_int (hd (tl (cons 1 (cons 2 []))))
