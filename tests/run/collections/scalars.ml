(* Characters, integers, floats and complex numbers, at their edge cases. *)

(* Results are folded into a checksum, so that long runs compare in a few lines. *)
let checksum = ref 0
let note n = checksum := ((!checksum * 31) + n + 7) land 0xFFFF_FFFF_FFFF
let note_bool b = note (Bool.to_int b)

let report name =
  Printf.printf "%s %x\n" name !checksum;
  checksum := 0

let state = ref 1

let random bound =
  state := ((!state * 25214903917) + 11) land 0xFFFF_FFFF_FFFF;
  (!state lsr 17) mod bound

let note_string = String.iter (fun c -> note (Char.code c))
let note_int64 n = note_string (Int64.to_string n)
let note_float x = if Float.is_nan x then note 0 else note_int64 (Int64.bits_of_float x)
let for_pairs values f = List.iter (fun a -> List.iter (f a) values) values

let () =
  let open Char.Ascii in
  for code = 0 to 255 do
    let c = Char.chr code in
    List.iter (fun p -> note_bool (p c))
      [ is_valid; is_upper; is_lower; is_letter; is_alphanum; is_white; is_blank; is_graphic;
        is_print; is_control; is_digit; is_hex_digit ];
    List.iter (fun c -> note_string (Char.escaped c))
      [ c; uppercase c; lowercase c; digit_of_int (code - 99); upper_hex_digit_of_int (99 - code) ];
    if is_hex_digit c then note (hex_digit_to_int c);
    note (Uchar.utf_8_decode_length_of_byte c)
  done;
  report "chars"

let () =
  let edges = Int64.[ 1L; 2L; 3L; -1L; -2L; -7L; max_int; min_int; succ min_int; 0x8000_0000L ] in
  let any _ = Int64.(shift_left (of_int (random 0x4000_0000)) (random 40)) in
  for_pairs (edges @ List.init 30 any) (fun a b ->
      List.iter note_int64 Int64.[ unsigned_div a b; unsigned_rem a b; min a b; abs a; lognot a ];
      note (Int64.unsigned_compare a b);
      Option.iter note (Int64.unsigned_to_int a);
      note_string Nativeint.(to_string (unsigned_div (Int64.to_nativeint a) 7n));
      let a = Int64.to_int32 a and b = Int32.logor (Int64.to_int32 b) 1l in
      List.iter (fun n -> note_string (Int32.to_string n))
        Int32.[ unsigned_div a b; unsigned_rem a b; max a b; pred a ];
      note (Int32.unsigned_compare a b));
  report "integers"

let floats = [ 0.; -0.; 1.; -1.; 2.5; -1e300; 1e-310; infinity; neg_infinity; nan; -.nan ]

let () =
  for_pairs floats (fun x y ->
      let open Float in
      List.iter (fun z -> note_int64 (Int64.bits_of_float z)) [ min x y; max x y ];
      List.iter note_float
        [ min_num x y; max_num x y; fst (min_max x y); snd (min_max x y); fst (min_max_num x y);
          snd (min_max_num x y); succ x; pred x ];
      List.iter note_bool [ equal x y; is_finite x; is_infinite x; is_integer x ]);
  report "floats"

let () =
  let parts = floats @ List.init 4 (fun _ -> float (random 2000 - 1000) /. 77.) in
  let numbers = List.concat_map (fun re -> List.map (fun im -> Complex.{ re; im }) parts) parts in
  let note_complex (z : Complex.t) = note_float z.re; note_float z.im in
  let unary name f = List.iter (fun z -> note_complex (f z)) numbers; report name in
  let binary name f = for_pairs numbers (fun a b -> note_complex (f a b)); report name in
  let open Complex in
  unary "sqrt" sqrt;
  unary "inv" inv;
  unary "exp" exp;
  unary "log" log;
  binary "mul" mul;
  binary "div" div;
  binary "pow" pow
