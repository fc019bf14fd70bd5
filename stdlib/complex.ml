type t = { re : float; im : float }

let zero = { re = 0.; im = 0. }
let one = { re = 1.; im = 0. }
let i = { re = 0.; im = 1. }
let neg { re; im } = { re = -.re; im = -.im }
let conj { re; im } = { re; im = -.im }
let add a b = { re = a.re +. b.re; im = a.im +. b.im }
let sub a b = { re = a.re -. b.re; im = a.im -. b.im }
let mul a b = { re = (a.re *. b.re) -. (a.im *. b.im); im = (a.re *. b.im) +. (a.im *. b.re) }

(* Smith's method: scaling by the divisor's larger part avoids needless overflow. *)
let div a { re; im } =
  if abs_float re >= abs_float im then
    let ratio = im /. re in
    let scale = re +. (ratio *. im) in
    { re = (a.re +. (ratio *. a.im)) /. scale; im = (a.im -. (ratio *. a.re)) /. scale }
  else
    let ratio = re /. im in
    let scale = im +. (ratio *. re) in
    { re = ((ratio *. a.re) +. a.im) /. scale; im = ((ratio *. a.im) -. a.re) /. scale }

let inv z = div one z
let norm2 { re; im } = (re *. re) +. (im *. im)
let norm { re; im } = hypot re im
let arg { re; im } = atan2 im re
let polar radius angle = { re = radius *. cos angle; im = radius *. sin angle }

(* The square root of (a + hypot a b) / 2 for non-negative [a] and [b], without overflow. *)
let larger_part_of_root a b =
  let[@inline] scaled largest a_share ratio =
    sqrt largest *. sqrt (0.5 *. (a_share +. sqrt (1. +. (ratio *. ratio))))
  in
  if a >= b then scaled a 1. (b /. a) else scaled b (a /. b) (a /. b)

let sqrt { re; im } =
  if re = 0. && im = 0. then zero
  else
    let larger = larger_part_of_root (abs_float re) (abs_float im) in
    if re >= 0. then { re = larger; im = 0.5 *. im /. larger }
    else { re = 0.5 *. abs_float im /. larger; im = (if im >= 0. then larger else -.larger) }

let exp { re; im } = polar (exp re) im
let log z = { re = log (norm z); im = arg z }
let pow base exponent = exp (mul exponent (log base))
