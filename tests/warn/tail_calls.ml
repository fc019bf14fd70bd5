let rec length = function [] -> 0 | _ :: rest -> 1 + (length [@tailcall]) rest
let rec last x = function [] -> x | y :: rest -> (last [@tailcall]) y rest
let rec all test = function [] -> true | x :: rest -> test x && (all [@tailcall]) test rest
let guarded f = try (f [@tailcall]) () with Exit -> ()
