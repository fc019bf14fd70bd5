(* Channels across the edges of their buffers, their errors, and signals. *)

let attempt f = print_endline (try f (); "no error" with error -> Printexc.to_string error)
let file = Filename.temp_file "channels" ""
let long = String.init 200_000 (fun i -> Char.chr (97 + (i mod 26)))

let () =
  let channel = open_out_bin file in
  output_string channel "first\n";
  output_string channel long;
  output_char channel '\n';
  output_binary_int channel (-2);
  output_string channel "no newline";
  Printf.printf "%d\n" (pos_out channel);
  seek_out channel 0;
  output_char channel 'F';
  close_out channel;
  close_out channel;
  flush channel;
  attempt (fun () -> output_char channel 'x')

let () =
  let channel = open_in_bin file in
  print_endline (input_line channel);
  Printf.printf "%b\n" (input_line channel = long);
  Printf.printf "%d\n" (input_binary_int channel);
  print_endline (input_line channel);
  attempt (fun () -> ignore (input_char channel));
  List.iter
    (fun position ->
      seek_in channel position;
      let text = really_input_string channel 4 in
      Printf.printf "%s %d %d\n" text (pos_in channel) (in_channel_length channel))
    [ 0; 10; 65_534; 150_000 ];
  close_in channel;
  attempt (fun () -> ignore (input_char channel))

let () =
  let channel = open_out file in
  Out_channel.set_buffered channel false;
  output_string channel "at once";
  print_endline (In_channel.with_open_text file In_channel.input_all);
  close_out channel;
  Sys.remove file;
  attempt (fun () -> ignore (open_in "/no/such/file"));
  attempt (fun () -> ignore (open_in "a\000b"));
  attempt (fun () -> ignore (input_char (open_in "/")));
  attempt (fun () -> ignore (Sys.readdir "/no/such/folder"));
  attempt (fun () -> Sys.rename "/no/such/file" "/no/other");
  attempt (fun () -> ignore (Sys.getenv "NO_SUCH_VARIABLE"));
  Printf.printf "%d\n" (Sys.command "exit 3")

let () =
  let send () = ignore (Sys.command "kill -USR1 $PPID") in
  let seen = ref 0 in
  Sys.set_signal Sys.sigusr1 (Signal_handle (fun signal -> seen := signal));
  send ();
  while !seen = 0 do () done;
  Printf.printf "%b\n" (!seen = Sys.sigusr1);
  Sys.set_signal Sys.sigusr1 (Signal_handle (fun _ -> raise Exit));
  attempt (fun () -> send (); while true do () done)

exception Last of int * string * float

let () =
  at_exit (fun () -> print_string "flushed at the exit\n");
  raise (Last (1, "two", 3.))

(* The length of a file leaves out what is still buffered. *)
let () =
  let name, channel = Filename.open_temp_file "length" "" in
  output_string channel "abc";
  assert (out_channel_length channel = 0);
  flush channel;
  assert (out_channel_length channel = 3);
  close_out channel;
  Sys.remove name
