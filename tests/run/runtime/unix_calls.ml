(* flags: -I +unix unix.cmxa *)
(* The Unix library: files, processes, local sockets, signals and time. *)

open Unix

let attempt f = print_endline (try ignore (f ()); "no error" with error -> Printexc.to_string error)
let folder = Filename.temp_dir "unix_calls" ""
let () = chdir folder

let read_some file =
  let buffer = Bytes.create 100 in
  Bytes.sub_string buffer 0 (read file buffer 0 100)

let status = function
  | WEXITED code -> "exited " ^ string_of_int code
  | WSIGNALED signal | WSTOPPED signal -> "signal " ^ Sys.signal_to_string signal

let () =
  let file = openfile "data" [ O_RDWR; O_CREAT; O_EXCL ] 0o600 in
  Printf.printf "%d\n" (write_substring file (String.make 100_000 'x') 1 99_999);
  ftruncate file 16;
  let mapped = map_file file ~pos:4L Bigarray.char Bigarray.c_layout true [| -1; 3 |] in
  Bigarray.Genarray.set mapped [| 1; 0 |] '!';
  Printf.printf "%d\n" (lseek file (-10) SEEK_END);
  print_endline (read_some file);
  lockf file F_TLOCK 0;
  utimes "data" 1. 1000.5;
  symlink "data" "link";
  link "data" "hard";
  let { st_size; st_perm; st_nlink; st_mtime; _ } = stat "link" in
  Printf.printf "%d %o %d %g %b %s %Ld\n" st_size st_perm st_nlink st_mtime
    ((lstat "link").st_kind = S_LNK) (readlink "link") (LargeFile.fstat file).st_size;
  close file;
  let listing = opendir "." in
  let rec names () =
    match readdir listing with name -> name :: names () | exception End_of_file -> []
  in
  print_endline (String.concat " " (List.sort compare (names ())));
  closedir listing;
  attempt (fun () -> readdir listing);
  attempt (fun () -> close file);
  attempt (fun () -> mkdir "data" 0o700);
  attempt (fun () -> rename "absent" "other");
  attempt (fun () -> access "a\000b" [ F_OK ]);
  attempt (fun () -> read stdin Bytes.empty 0 1);
  attempt (fun () -> tcgetattr (fst (pipe ())));
  List.iter unlink [ "data"; "link"; "hard" ]

let () =
  print_endline (status (system "exit 4"));
  print_endline (status (system "kill -TERM $$"));
  let ((output, input, errors) as child) =
    open_process_full "tr a-z A-Z; echo $GIVEN >&2" [| "GIVEN=yes" |]
  in
  output_string input "shout\n";
  close_out input;
  print_endline (input_line output);
  print_endline (input_line errors);
  print_endline (status (close_process_full child));
  attempt (fun () -> create_process "no such program" [| "x" |] stdin stdout stderr);
  let reading, writing = pipe () in
  match fork () with
  | 0 ->
      dup2 writing stdout;
      execvp "echo" [| "echo"; "forked" |]
  | child ->
      let ready, _, _ = select [ reading ] [] [] (-1.) in
      List.iter (fun file -> print_string (read_some file)) ready;
      print_endline (status (snd (waitpid [] child)))

let () =
  let listener = socket PF_UNIX SOCK_STREAM 0 in
  bind listener (ADDR_UNIX "socket");
  listen listener 1;
  let replies, requests = open_connection (getsockname listener) in
  let served, _ = accept listener in
  output_string requests "request\n";
  flush requests;
  print_string (read_some served);
  ignore (send_substring served "reply\n" 0 6 []);
  print_endline (input_line replies);
  setsockopt_float served SO_RCVTIMEO 0.02;
  setsockopt_optint served SO_LINGER (Some 3);
  attempt (fun () -> recv served (Bytes.create 1) 0 1 []);
  Printf.printf "%b %b\n" (getsockopt listener SO_ACCEPTCONN)
    (getsockopt_optint served SO_LINGER = Some 3);
  unlink "socket";
  rmdir folder;
  List.iter (fun host -> print_endline (string_of_inet_addr host))
    [ inet6_addr_loopback; inet_addr_of_string "127.0.0.2" ];
  match getaddrinfo "127.0.0.1" "80" [ AI_NUMERICHOST; AI_SOCKTYPE SOCK_STREAM ] with
  | [ { ai_addr; _ } ] ->
      print_endline (getnameinfo ai_addr [ NI_NUMERICHOST; NI_NUMERICSERV ]).ni_service
  | _ -> assert false

let () =
  Sys.set_signal Sys.sigusr2 (Signal_handle (fun _ -> print_endline "handled"));
  ignore (sigprocmask SIG_BLOCK [ Sys.sigusr2 ]);
  kill (getpid ()) Sys.sigusr2;
  Printf.printf "pending: %b\n" (sigpending () = [ Sys.sigusr2 ]);
  ignore (sigprocmask SIG_UNBLOCK [ Sys.sigusr2 ]);
  Sys.set_signal Sys.sigalrm (Signal_handle (fun _ -> raise Exit));
  attempt (fun () ->
      ignore (setitimer ITIMER_REAL { it_interval = 0.; it_value = 0.01 });
      sleep 100);
  putenv "TZ" "UTC";
  let date = gmtime 1e9 in
  Printf.printf "%d-%d-%d %.0f\n" date.tm_year date.tm_mon date.tm_mday (fst (mktime date));
  print_endline (getpwuid 0).pw_name

(* A deadline that has passed is no error. *)
let () = Unix.sleepf (-1.5)

let () = attempt (fun () -> ignore (gmtime nan))
