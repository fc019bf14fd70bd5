type color = Red | Green | Blue
type point = { x : int; color : color }
type _ kind = Number : int kind | Text : string kind

let missing = function Red, _ -> 1 | _, [] -> 2
let in_record = function { color = Red | Green; _ } -> 1 | { x = 0; _ } -> 2
let guarded = function Some n when n > 0 -> n | None -> 0
let strings = function "" -> 0 | "*" -> 1
let exceptions = function Not_found -> 0
let arrays = function [||] -> 0 | [| _; _ |] -> 2
let unused = function Red | Green -> 0 | Blue -> 1 | _ -> 2
let alternative = function Some (1 | 2) -> 0 | Some (2 | 3) | None -> 1 | _ -> 2
let overlapping_ranges = function 'a' .. 'm' -> 0 | 'k' .. 'z' -> 1 | _ -> 2
let all_bytes = function '\000' .. '\255' -> 0
let refined : type a. a kind * a kind -> int = function Number, Number -> 0
let unreachable : int kind -> int = function Number -> 0 | _ -> 1
let handler f = try f () with _ -> 0 | Not_found -> 1
let ambiguous = function (n, _) | (_, n) when n > 0 -> n | _ -> 0 [@@warning "-12"]
let message f = try f () with Failure "int_of_string" -> 0
let constant = function None _ -> 0 | Some n -> n
let head list = let x :: _ = list in x
let fragile = function Red -> 0 | _ -> 1 [@@warning "+4"]

let many_alternatives = function
  | Red, Red, Red, Red, Red, Red, Red, Red, Red, Red, Red, Red -> 0
  | (Red | Green | Blue), (Red | Green | Blue), (Red | Green | Blue), (Red | Green | Blue),
    (Red | Green | Blue), (Red | Green | Blue), (Red | Green | Blue), (Red | Green | Blue),
    (Red | Green | Blue), (Red | Green | Blue), (Red | Green | Blue), (Red | Green | Blue) -> 1

type empty = |

let leading_run = function 1 | 2 -> 0 | 1 | 2 | 3 -> 1 | _ -> 2
let nothing_inside : (int, empty) result -> int = function Ok n -> n | Error _ -> 0
let unshielded = function 0, 0 -> 0 | (n, _ | _, n) when n = 1 -> 1 | _ -> 2
let shielded = function Some _, Some _ -> 0 | (Some n, _ | _, Some n) when n = 1 -> 1 | _ -> 2
