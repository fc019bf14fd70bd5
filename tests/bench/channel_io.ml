(* Channels: a large file by lines, characters and blocks, and many small files. *)

let file = Filename.temp_file "channel_io" ""

let write_lines count =
  Out_channel.with_open_bin file @@ fun channel ->
  for n = 1 to count do
    output_string channel "line ";
    output_string channel (string_of_int n);
    output_char channel '\n'
  done

let by_lines channel = In_channel.fold_lines (fun sum line -> sum + String.length line) 0 channel

let by_characters channel =
  let sum = ref 0 in
  try
    while true do
      sum := !sum + input_byte channel
    done
  with End_of_file -> !sum

let at_once channel = String.length (In_channel.input_all channel)
let read_with reader = In_channel.with_open_bin file reader

let () =
  write_lines 2_500_000;
  List.iter (fun reader -> Printf.printf "large %d\n" (read_with reader))
    [ by_lines; by_characters; at_once ];
  write_lines 10;
  let total = ref 0 in
  for _ = 1 to 20_000 do
    total := !total + read_with by_lines
  done;
  Printf.printf "small %d\n" !total;
  Sys.remove file
