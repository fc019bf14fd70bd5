(* Bigarrays of every kind: access, views, comparison, hashing and marshalling. *)

open Bigarray

let attempt f = print_endline (try ignore (f ()); "no error" with error -> Printexc.to_string error)

let[@inline never] exercise name kind of_int =
  let row length =
    let a = Array1.init kind c_layout length (fun i -> of_int ((i * 37) - 100)) in
    let bytes = Marshal.to_string a [] in
    let b = Marshal.from_string bytes 0 in
    Array1.fill (Array1.sub b 1 1) (of_int 3);
    Printf.sprintf "%x %s %d" (Hashtbl.hash a)
      (String.sub (Digest.to_hex (Digest.string bytes)) 0 8)
      (compare a b)
  in
  Printf.printf "%s: %s | %s\n" name (row 7) (row 301)

let () =
  let complex n = { Complex.re = float n; im = 0.25 } in
  exercise "float16" float16 (fun n -> float n /. 3.);
  exercise "float32" float32 (fun n -> float n /. 3.);
  exercise "float64" float64 float;
  exercise "int8" int8_signed Fun.id;
  exercise "uint8" int8_unsigned Fun.id;
  exercise "int16" int16_signed Fun.id;
  exercise "uint16" int16_unsigned Fun.id;
  exercise "int32" int32 Int32.of_int;
  exercise "int64" int64 Int64.of_int;
  exercise "int" int Fun.id;
  exercise "wide int" int (fun n -> n lsl 30);
  exercise "nativeint" nativeint Nativeint.of_int;
  exercise "complex32" complex32 complex;
  exercise "complex64" complex64 complex;
  exercise "char" char (fun n -> Char.chr (n land 255))

let[@inline never] column () =
  let grid = Array2.init int fortran_layout 3 4 (fun i j -> (10 * i) + j) in
  let flipped = Array2.change_layout grid c_layout in
  let flat = reshape_1 (genarray_of_array2 grid) 12 in
  Printf.printf "%d %d %d\n" flipped.{3, 0} flat.{5} (Array2.sub_right grid 2 2).{3, 2};
  attempt (fun () -> grid.{0, 1});
  attempt (fun () -> Array2.sub_right grid 4 2);
  attempt (fun () -> Array2.slice_right grid 5);
  attempt (fun () -> Genarray.get (genarray_of_array2 grid) [| 1 |]);
  attempt (fun () -> reshape_1 (genarray_of_array2 grid) 11);
  attempt (fun () -> Array1.blit flat (Array1.sub flat 1 2));
  Array2.slice_right grid 2

let () =
  let view = column () in
  Gc.full_major ();
  Printf.printf "%d\n" view.{3};
  attempt (fun () -> Array1.create int c_layout (-1));
  attempt (fun () -> Array2.create int c_layout max_int max_int);
  let of_list items = Array1.of_array float64 c_layout (Array.of_list items) in
  let a = of_list [ 1.; nan ] and b = of_list [ 1.; nan ] in
  Printf.printf "%b %d %d\n" (a = b) (compare a b) (compare a (of_list [ 2. ]));
  let shape dimensions = Genarray.init int c_layout dimensions (fun _ -> 0) in
  Printf.printf "%d\n" (compare (shape [| 1 |]) (shape [| 1; 1 |]))
