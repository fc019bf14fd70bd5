(* Division by a constant multiplies by its inverse, which must be exact up to the extremes. *)

let offsets = [ -2; -1; 0; 1; 2 ]

let check divisor divide =
  let multiple_near x = x / divisor * divisor in
  let centres = [ 0; divisor; -divisor; max_int; multiple_near max_int; multiple_near min_int ] in
  let agrees x = divide x = (x / divisor, x mod divisor) in
  let around centre = List.for_all (fun offset -> agrees (centre + offset)) offsets in
  Printf.printf "%d %b\n" divisor (List.for_all around centres)
[@@inline never]

let check64 divisor divide =
  let open Int64 in
  let multiple_near x = mul (div x divisor) divisor in
  let centres = [ 0L; divisor; max_int; multiple_near max_int; multiple_near min_int ] in
  let agrees x = divide x = (div x divisor, rem x divisor) in
  let around centre = List.for_all (fun offset -> agrees (add centre (of_int offset))) offsets in
  Printf.printf "%Ld %b\n" divisor (List.for_all around centres)
[@@inline never]

let () =
  check 3 (fun x -> (x / 3, x mod 3));
  check 7 (fun x -> (x / 7, x mod 7));
  check 10 (fun x -> (x / 10, x mod 10));
  check 641 (fun x -> (x / 641, x mod 641));
  check 1_000_000_007 (fun x -> (x / 1_000_000_007, x mod 1_000_000_007));
  check 0x3fff_ffff_ffff_ffff (fun x -> (x / 0x3fff_ffff_ffff_ffff, x mod 0x3fff_ffff_ffff_ffff));
  check64 3L (fun x -> Int64.(div x 3L, rem x 3L));
  check64 7L (fun x -> Int64.(div x 7L, rem x 7L));
  check64 15L (fun x -> Int64.(div x 15L, rem x 15L));
  check64 1_000_000_007L (fun x -> Int64.(div x 1_000_000_007L, rem x 1_000_000_007L));
  check64 0x7fff_ffff_ffffL (fun x -> Int64.(div x 0x7fff_ffff_ffffL, rem x 0x7fff_ffff_ffffL))
