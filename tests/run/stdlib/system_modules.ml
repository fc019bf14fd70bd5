let show name f =
  Printf.printf "%s: %s\n" name (try f () with error -> "raises " ^ Printexc.to_string error)

let channels () =
  let path = Filename.temp_file "channels" ".bin" and long = String.make 200_000 'x' in
  Out_channel.with_open_bin path (fun out ->
      output_string out ("one\n\n" ^ long ^ "\n");
      output_binary_int out (-2);
      output_value out [ Some 1.5; None ];
      output_string out long);
  In_channel.with_open_bin path (fun source ->
      show "line" (fun () -> input_line source);
      show "empty line" (fun () -> input_line source);
      show "long line" (fun () -> string_of_bool (input_line source = long));
      show "binary" (fun () -> string_of_int (input_binary_int source));
      show "value" (fun () -> string_of_bool (input_value source = [ Some 1.5; None ]));
      show "unended line" (fun () -> string_of_bool (In_channel.input_lines source = [ long ]));
      show "end" (fun () -> input_line source);
      In_channel.seek source 2L;
      show "all" (fun () -> Digest.to_hex (Digest.string (In_channel.input_all source)));
      show "range" (fun () -> string_of_int (input source (Bytes.create 2) 1 2)));
  show "md5" (fun () -> Digest.(to_hex (file path)));
  show "blake" (fun () -> Digest.BLAKE256.(to_hex (file path)));
  Sys.remove path;
  show "hex" (fun () -> Digest.BLAKE128.(to_hex (of_hex (to_hex (string "abc")))));
  show "cut short" (fun () -> Marshal.(from_string (String.sub (to_string long []) 0 40) 0))

let laziness () =
  let runs = ref 0 in
  let failing = lazy (incr runs; failwith "once") in
  show "first force" (fun () -> Lazy.force failing);
  show "second force" (fun () -> Lazy.force failing);
  show "runs" (fun () -> string_of_int !runs);
  let rec circular = lazy (Lazy.force circular) in
  show "circular" (fun () -> Lazy.force circular);
  show "float" (fun () -> string_of_float Lazy.(force (map_val succ (from_val 1) |> map float)))

exception Mixed of int * string * float * int list

let exceptions () =
  show "arguments" (fun () -> raise (Mixed (-1, "a\n", 2., [ 1 ])));
  show "located" (fun () -> raise (Assert_failure ("f.ml", 3, 4)));
  show "finally" (fun () -> Fun.protect ~finally:(fun () -> raise Exit) (fun () -> "done"));
  Printexc.register_printer (function Mixed _ -> Some "mixed" | _ -> raise Exit);
  show "registered" (fun () -> raise (Mixed (0, "", 0., [])));
  show "signal" (fun () -> Sys.(signal_to_string sigwinch ^ string_of_int (signal_to_int sigterm)))

let bigarrays () =
  let open Bigarray in
  let order = Buffer.create 16 in
  let cube =
    Array3.init int16_signed fortran_layout 2 1 2 (fun i j k ->
        Printf.bprintf order "%d%d%d " i j k;
        (100 * i) + k)
  in
  show "order" (fun () -> Buffer.contents order);
  show "slice" (fun () -> string_of_int (Array3.slice_right_2 cube 2).{2, 1});
  show "flat" (fun () -> string_of_int (reshape_1 (genarray_of_array3 cube) 4).{3});
  let generic = Genarray.init float32 c_layout [| 2; 3 |] (fun at -> float (at.(0) - at.(1))) in
  show "generic" (fun () -> string_of_float (array2_of_genarray generic).{1, 2});
  show "ragged" (fun () -> string_of_int (Array2.of_array int c_layout [| [| 1 |]; [||] |]).{0, 0})

let domains () =
  let depth = Domain.DLS.new_key ~split_from_parent:succ (fun () -> 0) in
  let turn = Semaphore.Binary.make false and total = Atomic.make 0 in
  let child =
    Domain.spawn (fun () ->
        Domain.at_exit (fun () -> Atomic.incr total);
        Semaphore.Binary.acquire turn;
        Domain.DLS.get depth)
  in
  Semaphore.Binary.release turn;
  show "inherited" (fun () -> string_of_int (Domain.join child));
  show "hook" (fun () -> string_of_int (Atomic.get total));
  show "failed" (fun () -> Domain.join (Domain.spawn (fun () -> raise Not_found)))

let () =
  List.iter (fun check -> check ()) [ channels; laziness; exceptions; bigarrays; domains ];
  at_exit (fun () -> print_endline "registered first");
  at_exit (fun () ->
      print_endline "registered last";
      exit 0)
