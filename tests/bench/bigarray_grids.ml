(* Bigarrays: a stencil and a histogram over large ones, and many small ones and views. *)

open Bigarray

type grid = (float, float64_elt, c_layout) Array2.t

let relax (source : grid) (target : grid) =
  for i = 1 to Array2.dim1 source - 2 do
    for j = 1 to Array2.dim2 source - 2 do
      let around =
        source.{i - 1, j} +. source.{i + 1, j} +. source.{i, j - 1} +. source.{i, j + 1}
      in
      target.{i, j} <- around /. 4.
    done
  done

let diffuse side steps =
  let make () = Array2.init float64 c_layout side side (fun i j -> float (i * j mod 13)) in
  let front = make () and back = make () in
  for _ = 1 to steps do
    relax front back;
    relax back front
  done;
  front.{side / 2, side / 2}

let histogram length =
  let samples = Array1.init int8_unsigned c_layout length (fun i -> i * i / 7) in
  let counts = Array1.create int32 c_layout 256 in
  Array1.fill counts 0l;
  for i = 0 to length - 1 do
    counts.{samples.{i}} <- Int32.succ counts.{samples.{i}}
  done;
  counts.{9}

let windows count =
  let total = ref 0 in
  for n = 1 to count do
    let whole = Array1.create int c_layout 16 in
    Array1.fill whole n;
    Array1.blit (Array1.sub whole 0 4) (Array1.sub whole 8 4);
    total := !total + whole.{9}
  done;
  !total

let () =
  Printf.printf "large %.6f %ld\n" (diffuse 800 40) (histogram 20_000_000);
  Printf.printf "small %d\n" (windows 1_000_000)
