(* Errors *)

type error =
  | E2BIG | EACCES | EAGAIN | EBADF | EBUSY | ECHILD | EDEADLK | EDOM | EEXIST | EFAULT | EFBIG
  | EINTR | EINVAL | EIO | EISDIR | EMFILE | EMLINK | ENAMETOOLONG | ENFILE | ENODEV | ENOENT
  | ENOEXEC | ENOLCK | ENOMEM | ENOSPC | ENOSYS | ENOTDIR | ENOTEMPTY | ENOTTY | ENXIO | EPERM
  | EPIPE | ERANGE | EROFS | ESPIPE | ESRCH | EXDEV | EWOULDBLOCK | EINPROGRESS | EALREADY
  | ENOTSOCK | EDESTADDRREQ | EMSGSIZE | EPROTOTYPE | ENOPROTOOPT | EPROTONOSUPPORT
  | ESOCKTNOSUPPORT | EOPNOTSUPP | EPFNOSUPPORT | EAFNOSUPPORT | EADDRINUSE | EADDRNOTAVAIL
  | ENETDOWN | ENETUNREACH | ENETRESET | ECONNABORTED | ECONNRESET | ENOBUFS | EISCONN | ENOTCONN
  | ESHUTDOWN | ETOOMANYREFS | ETIMEDOUT | ECONNREFUSED | EHOSTDOWN | EHOSTUNREACH | ELOOP
  | EOVERFLOW | EUNKNOWNERR of int

exception Unix_error of error * string * string

external error_message : error -> string = "caml_unix_error_message"

(* Constant constructors are numbered in order. *)
let error_name = function
  | EUNKNOWNERR code -> "EUNKNOWNERR " ^ string_of_int code
  | error ->
      let names =
        "E2BIG EACCES EAGAIN EBADF EBUSY ECHILD EDEADLK EDOM EEXIST EFAULT EFBIG EINTR EINVAL EIO \
         EISDIR EMFILE EMLINK ENAMETOOLONG ENFILE ENODEV ENOENT ENOEXEC ENOLCK ENOMEM ENOSPC \
         ENOSYS ENOTDIR ENOTEMPTY ENOTTY ENXIO EPERM EPIPE ERANGE EROFS ESPIPE ESRCH EXDEV \
         EWOULDBLOCK EINPROGRESS EALREADY ENOTSOCK EDESTADDRREQ EMSGSIZE EPROTOTYPE ENOPROTOOPT \
         EPROTONOSUPPORT ESOCKTNOSUPPORT EOPNOTSUPP EPFNOSUPPORT EAFNOSUPPORT EADDRINUSE \
         EADDRNOTAVAIL ENETDOWN ENETUNREACH ENETRESET ECONNABORTED ECONNRESET ENOBUFS EISCONN \
         ENOTCONN ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED EHOSTDOWN EHOSTUNREACH ELOOP \
         EOVERFLOW"
      in
      List.nth (String.split_on_char ' ' names) (Obj.magic error)

let () =
  Callback.register_exception "Unix.Unix_error" (Unix_error (E2BIG, "", ""));
  Printexc.register_printer (function
    | Unix_error (error, caller, subject) ->
        let quoted text = "\"" ^ String.escaped text ^ "\"" in
        let arguments = [ "Unix." ^ error_name error; quoted caller; quoted subject ] in
        Some ("Unix.Unix_error(" ^ String.concat ", " arguments ^ ")")
    | _ -> None)

let handle_unix_error work argument =
  try work argument
  with Unix_error (error, caller, subject) ->
    let about = if subject = "" then "" else " on \"" ^ subject ^ "\"" in
    let failure = "\"" ^ caller ^ "\" failed" ^ about in
    prerr_endline (String.concat ": " [ Sys.argv.(0); failure; error_message error ]);
    exit 2

(* For functions that share a primitive, and whose errors should still name them. *)
let as_caller name work =
  try work () with Unix_error (error, _, subject) -> raise (Unix_error (error, name, subject))

(* Processes *)

external environment : unit -> string array = "caml_unix_environment"
external unsafe_environment : unit -> string array = "caml_unix_environment_unsafe"
external getenv : string -> string = "caml_sys_getenv"
external unsafe_getenv : string -> string = "caml_sys_unsafe_getenv"
external putenv : string -> string -> unit = "caml_unix_putenv"

type process_status = WEXITED of int | WSIGNALED of Sys.signal | WSTOPPED of Sys.signal
type wait_flag = WNOHANG | WUNTRACED

external exec : search:bool -> string -> string array -> string array option -> 'a
  = "caml_unix_exec"

let execv program arguments = exec ~search:false program arguments None
let execve program arguments environment = exec ~search:false program arguments (Some environment)
let execvp program arguments = exec ~search:true program arguments None
let execvpe program arguments environment = exec ~search:true program arguments (Some environment)

external fork : unit -> int = "caml_unix_fork"
external waitpid : wait_flag list -> int -> int * process_status = "caml_unix_waitpid"
external _exit : int -> 'a = "caml_unix_exit"
external getpid : unit -> int = "caml_unix_getpid"
external getppid : unit -> int = "caml_unix_getppid"
external nice : int -> int = "caml_unix_nice"

let wait () = as_caller "wait" (fun () -> waitpid [] (-1))

(* Files *)

type file_descr = int

let stdin, stdout, stderr = (0, 1, 2)

type open_flag =
  | O_RDONLY | O_WRONLY | O_RDWR | O_NONBLOCK | O_APPEND | O_CREAT | O_TRUNC | O_EXCL | O_NOCTTY
  | O_DSYNC | O_SYNC | O_RSYNC | O_SHARE_DELETE | O_CLOEXEC | O_KEEPEXEC

type file_perm = int

external openfile : string -> open_flag list -> file_perm -> file_descr = "caml_unix_open"
external close : file_descr -> unit = "caml_unix_close"
external fsync : file_descr -> unit = "caml_unix_fsync"
external read : file_descr -> bytes -> int -> int -> int = "caml_unix_read"
external single_write : file_descr -> bytes -> int -> int -> int = "caml_unix_write_once"
external read_bigarray :
  file_descr -> (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int ->
  int -> int
  = "caml_unix_read_bigarray"
external single_write_bigarray :
  file_descr -> (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int ->
  int -> int
  = "caml_unix_write_bigarray_once"

let check caller size position length =
  if position < 0 || length < 0 || position > size - length then invalid_arg ("Unix." ^ caller)

(* Stops early only if a descriptor that does not block has taken some, and is full. *)
let write_fully write_once position length =
  let rec from written =
    if written = length then written
    else
      match write_once (position + written) (length - written) with
      | count -> from (written + count)
      | exception Unix_error (EAGAIN, _, _) when written > 0 -> written
  in
  from 0

let read file buffer position length =
  check "read" (Bytes.length buffer) position length;
  read file buffer position length

let write file buffer position length =
  check "write" (Bytes.length buffer) position length;
  write_fully (single_write file buffer) position length

let single_write file buffer position length =
  check "single_write" (Bytes.length buffer) position length;
  if length = 0 then 0
  else as_caller "single_write" (fun () -> single_write file buffer position length)

let write_substring file text = write file (Bytes.unsafe_of_string text)
let single_write_substring file text = single_write file (Bytes.unsafe_of_string text)

let read_bigarray file buffer position length =
  check "read_bigarray" (Bigarray.Array1.dim buffer) position length;
  read_bigarray file buffer position length

let write_bigarray file buffer position length =
  check "write_bigarray" (Bigarray.Array1.dim buffer) position length;
  write_fully (single_write_bigarray file buffer) position length

let single_write_bigarray file buffer position length =
  check "single_write_bigarray" (Bigarray.Array1.dim buffer) position length;
  single_write_bigarray file buffer position length

external descr_of_in_channel : in_channel -> file_descr = "caml_channel_descriptor"
external descr_of_out_channel : out_channel -> file_descr = "caml_channel_descriptor"
external open_in : file_descr -> in_channel = "caml_ml_open_descriptor_in"
external open_out : file_descr -> out_channel = "caml_ml_open_descriptor_out"
external require_stream : string -> file_descr -> unit = "caml_unix_require_stream"

let in_channel_of_descr file =
  require_stream "in_channel_of_descr" file;
  open_in file

let out_channel_of_descr file =
  require_stream "out_channel_of_descr" file;
  open_out file

type seek_command = SEEK_SET | SEEK_CUR | SEEK_END

external lseek : file_descr -> int -> seek_command -> int = "caml_unix_lseek"
external truncate : string -> int -> unit = "caml_unix_truncate"
external ftruncate : file_descr -> int -> unit = "caml_unix_ftruncate"
external isatty : file_descr -> bool = "caml_unix_isatty"

type file_kind = S_REG | S_DIR | S_CHR | S_BLK | S_LNK | S_FIFO | S_SOCK

type stats = {
  st_dev : int;
  st_ino : int;
  st_kind : file_kind;
  st_perm : file_perm;
  st_nlink : int;
  st_uid : int;
  st_gid : int;
  st_rdev : int;
  st_size : int;
  st_atime : float;
  st_mtime : float;
  st_ctime : float;
}

external stat_sized : large:bool -> string -> 'stats = "caml_unix_stat_sized"
external lstat_sized : large:bool -> string -> 'stats = "caml_unix_lstat_sized"
external fstat_sized : large:bool -> file_descr -> 'stats = "caml_unix_fstat_sized"

let stat path : stats = stat_sized ~large:false path
let lstat path : stats = lstat_sized ~large:false path
let fstat file : stats = fstat_sized ~large:false file

external map_range :
  file_descr ->
  int ->
  ('a, 'b) Bigarray.kind ->
  'c Bigarray.layout ->
  bool ->
  int array ->
  ('a, 'b, 'c) Bigarray.Genarray.t = "caml_unix_map_range" "caml_unix_map_range"

let map_file (type c) file ?(pos = 0L) kind (layout : c Bigarray.layout) shared dimensions =
  let position = Int64.to_int pos and rank = Array.length dimensions in
  if position < 0 then invalid_arg "Unix.map_file: negative file position";
  if rank < 1 || rank > 16 then invalid_arg "Unix.map_file: bad number of dimensions";
  let outer = match layout with C_layout -> 0 | Fortran_layout -> rank - 1 in
  let is_open = dimensions.(outer) = -1 and dimensions = Array.copy dimensions in
  if is_open then dimensions.(outer) <- 1;
  if Array.exists (fun size -> size < 0) dimensions then
    invalid_arg "Unix.map_file: negative dimension";
  let bytes = Array.fold_left ( * ) (Bigarray.kind_size_in_bytes kind) dimensions in
  as_caller "map_file" @@ fun () ->
  let { st_size; st_kind; _ } = fstat file in
  let available = st_size - position in
  if is_open then begin
    if available < 0 then failwith "Unix.map_file: file position exceeds file size";
    if bytes = 0 || available mod bytes <> 0 then
      failwith "Unix.map_file: file size doesn't match array dimensions";
    dimensions.(outer) <- available / bytes
  end
  else if available < bytes && st_kind = S_REG then ftruncate file (position + bytes);
  map_range file position kind layout shared dimensions

external unlink : string -> unit = "caml_unix_unlink"
external rename : string -> string -> unit = "caml_unix_rename"
external link : ?follow:bool -> string -> string -> unit = "caml_unix_link"
external realpath : string -> string = "caml_unix_realpath"
external symlink : ?to_dir:bool -> string -> string -> unit = "caml_unix_symlink"
external readlink : string -> string = "caml_unix_readlink"

let has_symlink () = true

type access_permission = R_OK | W_OK | X_OK | F_OK

external chmod : string -> file_perm -> unit = "caml_unix_chmod"
external fchmod : file_descr -> file_perm -> unit = "caml_unix_fchmod"
external chown : string -> int -> int -> unit = "caml_unix_chown"
external fchown : file_descr -> int -> int -> unit = "caml_unix_fchown"
external umask : file_perm -> file_perm = "caml_unix_umask"
external access : string -> access_permission list -> unit = "caml_unix_access"
external dup : ?cloexec:bool -> file_descr -> file_descr = "caml_unix_dup"
external dup2 : ?cloexec:bool -> file_descr -> file_descr -> unit = "caml_unix_dup2"
external set_nonblock : file_descr -> unit = "caml_unix_set_nonblock"
external clear_nonblock : file_descr -> unit = "caml_unix_clear_nonblock"
external set_close_on_exec : file_descr -> unit = "caml_unix_set_close_on_exec"
external clear_close_on_exec : file_descr -> unit = "caml_unix_clear_close_on_exec"
external select :
  file_descr list -> file_descr list -> file_descr list -> float ->
  file_descr list * file_descr list * file_descr list
  = "caml_unix_select"

type lock_command = F_ULOCK | F_LOCK | F_TLOCK | F_TEST | F_RLOCK | F_TRLOCK

external lockf : file_descr -> lock_command -> int -> unit = "caml_unix_lockf"

module LargeFile = struct
  let lseek file offset origin = Int64.of_int (lseek file (Int64.to_int offset) origin)
  let truncate path size = truncate path (Int64.to_int size)
  let ftruncate file size = ftruncate file (Int64.to_int size)

  type stats = {
    st_dev : int;
    st_ino : int;
    st_kind : file_kind;
    st_perm : file_perm;
    st_nlink : int;
    st_uid : int;
    st_gid : int;
    st_rdev : int;
    st_size : int64;
    st_atime : float;
    st_mtime : float;
    st_ctime : float;
  }

  let stat path : stats = stat_sized ~large:true path
  let lstat path : stats = lstat_sized ~large:true path
  let fstat file : stats = fstat_sized ~large:true file
end

(* Directories *)

type dir_handle

external mkdir : string -> file_perm -> unit = "caml_unix_mkdir"
external rmdir : string -> unit = "caml_unix_rmdir"
external chdir : string -> unit = "caml_unix_chdir"
external getcwd : unit -> string = "caml_unix_getcwd"
external chroot : string -> unit = "caml_unix_chroot"
external opendir : string -> dir_handle = "caml_unix_opendir"
external readdir : dir_handle -> string = "caml_unix_readdir"
external rewinddir : dir_handle -> unit = "caml_unix_rewinddir"
external closedir : dir_handle -> unit = "caml_unix_closedir"

(* Pipes and child processes *)

external pipe : ?cloexec:bool -> unit -> file_descr * file_descr = "caml_unix_pipe"
external mkfifo : string -> file_perm -> unit = "caml_unix_mkfifo"

external spawn : string -> string array -> string array option -> file_descr array -> int
  = "caml_unix_spawn"

let create_process program arguments input output errors =
  spawn program arguments None [| input; output; errors |]

let create_process_env program arguments environment input output errors =
  spawn program arguments (Some environment) [| input; output; errors |]

let rec await process =
  try snd (waitpid [] process) with Unix_error (EINTR, _, _) -> await process

let through_shell start command = start "/bin/sh" [| "/bin/sh"; "-c"; command |]
let system command = await (through_shell create_process command stdin stdout stderr)

(* Each open process, under the channel for its output, or else for its input. *)
let children : (Obj.t * int) list Atomic.t = Atomic.make []

let rec update_children change =
  let old = Atomic.get children in
  if not (Atomic.compare_and_set children old (change old)) then update_children change

let child caller channel =
  match List.assq_opt (Obj.repr channel) (Atomic.get children) with
  | Some process -> process
  | None -> raise (Unix_error (EBADF, caller, ""))

let register channel process = update_children (List.cons (Obj.repr channel, process))

(* Starts a program with pipes for the standard descriptors in [piped]. Returns its id, and our
   end of each pipe, indexed by those descriptors. *)
let start_piped piped program arguments environment =
  let ours = [| stdin; stdout; stderr |] and theirs = [| stdin; stdout; stderr |] in
  let connected = ref [] in
  let connect standard =
    let reading, writing = pipe ~cloexec:true () in
    ours.(standard) <- (if standard = stdin then writing else reading);
    theirs.(standard) <- (if standard = stdin then reading else writing);
    connected := standard :: !connected
  in
  let close_all ends = List.iter (fun standard -> close ends.(standard)) !connected in
  Fun.protect ~finally:(fun () -> close_all theirs) @@ fun () ->
  try
    List.iter connect piped;
    (spawn program arguments environment theirs, ours)
  with error ->
    close_all ours;
    raise error

let reader_of (process, ends) =
  let channel = in_channel_of_descr ends.(stdout) in
  register channel process;
  channel

let open_process_args_in program arguments =
  reader_of (start_piped [ stdout ] program arguments None)

let open_process_args_out program arguments =
  let process, ends = start_piped [ stdin ] program arguments None in
  let channel = out_channel_of_descr ends.(stdin) in
  register channel process;
  channel

let open_process_args program arguments =
  let ((_, ends) as started) = start_piped [ stdin; stdout ] program arguments None in
  (reader_of started, out_channel_of_descr ends.(stdin))

let open_process_args_full program arguments environment =
  let ((_, ends) as started) =
    start_piped [ stdin; stdout; stderr ] program arguments (Some environment)
  in
  (reader_of started, out_channel_of_descr ends.(stdin), in_channel_of_descr ends.(stderr))

let open_process_in command = through_shell open_process_args_in command
let open_process_out command = through_shell open_process_args_out command
let open_process command = through_shell open_process_args command
let open_process_full command environment = through_shell open_process_args_full command environment
let process_in_pid output = child "process_in_pid" output
let process_out_pid input = child "process_out_pid" input
let process_pid (output, _) = child "process_pid" output
let process_full_pid (output, _, _) = child "process_full_pid" output

(* A child that has stopped reading is no error here: its status tells what happened. *)
let finish caller channel ~readers ~writers =
  let process = child caller channel in
  update_children (List.remove_assq (Obj.repr channel));
  List.iter close_in readers;
  List.iter close_out_noerr writers;
  await process

let close_process_in output = finish "close_process_in" output ~readers:[ output ] ~writers:[]
let close_process_out input = finish "close_process_out" input ~readers:[] ~writers:[ input ]

let close_process (output, input) =
  finish "close_process" output ~readers:[ output ] ~writers:[ input ]

let close_process_full (output, input, errors) =
  finish "close_process_full" output ~readers:[ output; errors ] ~writers:[ input ]

(* Signals *)

type sigprocmask_command = SIG_SETMASK | SIG_BLOCK | SIG_UNBLOCK

external kill : int -> Sys.signal -> unit = "caml_unix_kill"
external sigprocmask : sigprocmask_command -> Sys.signal list -> Sys.signal list
  = "caml_unix_sigprocmask"
external sigpending : unit -> Sys.signal list = "caml_unix_sigpending"
external sigsuspend : Sys.signal list -> unit = "caml_unix_sigsuspend"
external sigwait : Sys.signal list -> Sys.signal = "caml_unix_sigwait"

let pause () = sigsuspend (sigprocmask SIG_BLOCK [])

(* Time *)

type process_times = {
  tms_utime : float;
  tms_stime : float;
  tms_cutime : float;
  tms_cstime : float;
}

type tm = {
  tm_sec : int;
  tm_min : int;
  tm_hour : int;
  tm_mday : int;
  tm_mon : int;
  tm_year : int;
  tm_wday : int;
  tm_yday : int;
  tm_isdst : bool;
}

external gettimeofday : unit -> (float[@unboxed])
  = "caml_unix_gettimeofday" "caml_unix_gettimeofday_unboxed" [@@noalloc]

external gmtime : float -> tm = "caml_unix_gmtime"
external localtime : float -> tm = "caml_unix_localtime"
external mktime : tm -> float * tm = "caml_unix_mktime"
external alarm : int -> int = "caml_unix_alarm"
external sleepf : float -> unit = "caml_unix_sleep"
external times : unit -> process_times = "caml_unix_times"
external utimes : string -> float -> float -> unit = "caml_unix_utimes"

let time () = floor (gettimeofday ())
let sleep seconds = sleepf (float seconds)

type interval_timer = ITIMER_REAL | ITIMER_VIRTUAL | ITIMER_PROF
type interval_timer_status = { it_interval : float; it_value : float }

external getitimer : interval_timer -> interval_timer_status = "caml_unix_getitimer"
external setitimer : interval_timer -> interval_timer_status -> interval_timer_status
  = "caml_unix_setitimer"

(* Users and groups *)

type passwd_entry = {
  pw_name : string;
  pw_passwd : string;
  pw_uid : int;
  pw_gid : int;
  pw_gecos : string;
  pw_dir : string;
  pw_shell : string;
}

type group_entry = { gr_name : string; gr_passwd : string; gr_gid : int; gr_mem : string array }

external getuid : unit -> int = "caml_unix_getuid"
external geteuid : unit -> int = "caml_unix_geteuid"
external setuid : int -> unit = "caml_unix_setuid"
external getgid : unit -> int = "caml_unix_getgid"
external getegid : unit -> int = "caml_unix_getegid"
external setgid : int -> unit = "caml_unix_setgid"
external getgroups : unit -> int array = "caml_unix_getgroups"
external setgroups : int array -> unit = "caml_unix_setgroups"
external initgroups : string -> int -> unit = "caml_unix_initgroups"
external getlogin : unit -> string = "caml_unix_getlogin"
external getpwnam : string -> passwd_entry = "caml_unix_getpwnam"
external getgrnam : string -> group_entry = "caml_unix_getgrnam"
external getpwuid : int -> passwd_entry = "caml_unix_getpwuid"
external getgrgid : int -> group_entry = "caml_unix_getgrgid"

(* Sockets *)

(* Four or sixteen bytes, in network order. *)
type inet_addr = string

external inet_addr_of_string : string -> inet_addr = "caml_unix_inet_addr_of_string"
external string_of_inet_addr : inet_addr -> string = "caml_unix_string_of_inet_addr"

let inet_addr_any = "\000\000\000\000"
let inet_addr_loopback = "\127\000\000\001"
let inet6_addr_any = String.make 16 '\000'
let inet6_addr_loopback = String.make 15 '\000' ^ "\001"
let is_inet6_addr address = String.length address = 16

type socket_domain = PF_UNIX | PF_INET | PF_INET6
type socket_type = SOCK_STREAM | SOCK_DGRAM | SOCK_RAW | SOCK_SEQPACKET
type sockaddr = ADDR_UNIX of string | ADDR_INET of inet_addr * int
type shutdown_command = SHUTDOWN_RECEIVE | SHUTDOWN_SEND | SHUTDOWN_ALL
type msg_flag = MSG_OOB | MSG_DONTROUTE | MSG_PEEK

let domain_of_sockaddr = function
  | ADDR_UNIX _ -> PF_UNIX
  | ADDR_INET (host, _) -> if is_inet6_addr host then PF_INET6 else PF_INET

external socket : ?cloexec:bool -> socket_domain -> socket_type -> int -> file_descr
  = "caml_unix_socket"
external socketpair :
  ?cloexec:bool -> socket_domain -> socket_type -> int -> file_descr * file_descr
  = "caml_unix_socketpair"
external accept : ?cloexec:bool -> file_descr -> file_descr * sockaddr = "caml_unix_accept"
external bind : file_descr -> sockaddr -> unit = "caml_unix_bind"
external connect : file_descr -> sockaddr -> unit = "caml_unix_connect"
external listen : file_descr -> int -> unit = "caml_unix_listen"
external shutdown : file_descr -> shutdown_command -> unit = "caml_unix_shutdown"
external getsockname : file_descr -> sockaddr = "caml_unix_getsockname"
external getpeername : file_descr -> sockaddr = "caml_unix_getpeername"
external recv : file_descr -> bytes -> int -> int -> msg_flag list -> int = "caml_unix_recv"
external recvfrom : file_descr -> bytes -> int -> int -> msg_flag list -> int * sockaddr
  = "caml_unix_recvfrom"
external send : file_descr -> bytes -> int -> int -> msg_flag list -> int = "caml_unix_send"
external sendto : file_descr -> bytes -> int -> int -> msg_flag list -> sockaddr -> int
  = "caml_unix_sendto" "caml_unix_sendto"

let checked caller transfer socket buffer position length =
  check caller (Bytes.length buffer) position length;
  transfer socket buffer position length

let recv socket = checked "recv" recv socket
let recvfrom socket = checked "recvfrom" recvfrom socket
let send socket = checked "send" send socket
let sendto socket = checked "sendto" sendto socket
let send_substring socket text = send socket (Bytes.unsafe_of_string text)
let sendto_substring socket text = sendto socket (Bytes.unsafe_of_string text)

type socket_bool_option =
  | SO_DEBUG | SO_BROADCAST | SO_REUSEADDR | SO_KEEPALIVE | SO_DONTROUTE | SO_OOBINLINE
  | SO_ACCEPTCONN | TCP_NODELAY | IPV6_ONLY | SO_REUSEPORT

type socket_int_option = SO_SNDBUF | SO_RCVBUF | SO_ERROR | SO_TYPE | SO_RCVLOWAT | SO_SNDLOWAT
type socket_optint_option = SO_LINGER
type socket_float_option = SO_RCVTIMEO | SO_SNDTIMEO

external getsockopt : file_descr -> socket_bool_option -> bool = "caml_unix_getsockopt_bool"
external setsockopt : file_descr -> socket_bool_option -> bool -> unit = "caml_unix_setsockopt_bool"
external getsockopt_int : file_descr -> socket_int_option -> int = "caml_unix_getsockopt_int"
external setsockopt_int : file_descr -> socket_int_option -> int -> unit
  = "caml_unix_setsockopt_int"
external getsockopt_optint : file_descr -> socket_optint_option -> int option
  = "caml_unix_getsockopt_optint"
external setsockopt_optint : file_descr -> socket_optint_option -> int option -> unit
  = "caml_unix_setsockopt_optint"
external getsockopt_float : file_descr -> socket_float_option -> float
  = "caml_unix_getsockopt_float"
external setsockopt_float : file_descr -> socket_float_option -> float -> unit
  = "caml_unix_setsockopt_float"
external getsockopt_error : file_descr -> error option = "caml_unix_getsockopt_error"

let stream_for address = socket ~cloexec:true (domain_of_sockaddr address) SOCK_STREAM 0

let open_connection address =
  let connection = stream_for address in
  match connect connection address with
  | () -> (in_channel_of_descr connection, out_channel_of_descr connection)
  | exception error ->
      close connection;
      raise error

let shutdown_connection channel = shutdown (descr_of_in_channel channel) SHUTDOWN_SEND

let establish_server serve address =
  let listener = stream_for address in
  (* The grandchild serves, so that there is no one to wait for once the child has left. *)
  let hand_over connection =
    match fork () with
    | 0 ->
        if fork () <> 0 then _exit 0;
        close listener;
        serve (in_channel_of_descr connection) (out_channel_of_descr connection);
        exit 0
    | child ->
        close connection;
        ignore (await child)
  in
  setsockopt listener SO_REUSEADDR true;
  bind listener address;
  listen listener 64;
  while true do
    match accept ~cloexec:true listener with
    | connection, _ -> hand_over connection
    | exception Unix_error (EINTR, _, _) -> ()
  done

(* Hosts, protocols and services *)

type host_entry = {
  h_name : string;
  h_aliases : string array;
  h_addrtype : socket_domain;
  h_addr_list : inet_addr array;
}

type protocol_entry = { p_name : string; p_aliases : string array; p_proto : int }
type service_entry = { s_name : string; s_aliases : string array; s_port : int; s_proto : string }

type addr_info = {
  ai_family : socket_domain;
  ai_socktype : socket_type;
  ai_protocol : int;
  ai_addr : sockaddr;
  ai_canonname : string;
}

type getaddrinfo_option =
  | AI_FAMILY of socket_domain | AI_SOCKTYPE of socket_type | AI_PROTOCOL of int | AI_NUMERICHOST
  | AI_CANONNAME | AI_PASSIVE

type name_info = { ni_hostname : string; ni_service : string }
type getnameinfo_option = NI_NOFQDN | NI_NUMERICHOST | NI_NAMEREQD | NI_NUMERICSERV | NI_DGRAM

external gethostname : unit -> string = "caml_unix_gethostname"
external gethostbyname : string -> host_entry = "caml_unix_gethostbyname"
external gethostbyaddr : inet_addr -> host_entry = "caml_unix_gethostbyaddr"
external getprotobyname : string -> protocol_entry = "caml_unix_getprotobyname"
external getprotobynumber : int -> protocol_entry = "caml_unix_getprotobynumber"
external getservbyname : string -> string -> service_entry = "caml_unix_getservbyname"
external getservbyport : int -> string -> service_entry = "caml_unix_getservbyport"
external getaddrinfo : string -> string -> getaddrinfo_option list -> addr_info list
  = "caml_unix_getaddrinfo"
external getnameinfo : sockaddr -> getnameinfo_option list -> name_info = "caml_unix_getnameinfo"

(* Terminals *)

type terminal_io = {
  mutable c_ignbrk : bool;
  mutable c_brkint : bool;
  mutable c_ignpar : bool;
  mutable c_parmrk : bool;
  mutable c_inpck : bool;
  mutable c_istrip : bool;
  mutable c_inlcr : bool;
  mutable c_igncr : bool;
  mutable c_icrnl : bool;
  mutable c_ixon : bool;
  mutable c_ixoff : bool;
  mutable c_opost : bool;
  mutable c_obaud : int;
  mutable c_ibaud : int;
  mutable c_csize : int;
  mutable c_cstopb : int;
  mutable c_cread : bool;
  mutable c_parenb : bool;
  mutable c_parodd : bool;
  mutable c_hupcl : bool;
  mutable c_clocal : bool;
  mutable c_isig : bool;
  mutable c_icanon : bool;
  mutable c_noflsh : bool;
  mutable c_echo : bool;
  mutable c_echoe : bool;
  mutable c_echok : bool;
  mutable c_echonl : bool;
  mutable c_vintr : char;
  mutable c_vquit : char;
  mutable c_verase : char;
  mutable c_vkill : char;
  mutable c_veof : char;
  mutable c_veol : char;
  mutable c_vmin : int;
  mutable c_vtime : int;
  mutable c_vstart : char;
  mutable c_vstop : char;
}

type setattr_when = TCSANOW | TCSADRAIN | TCSAFLUSH
type flush_queue = TCIFLUSH | TCOFLUSH | TCIOFLUSH
type flow_action = TCOOFF | TCOON | TCIOFF | TCION

external tcgetattr : file_descr -> terminal_io = "caml_unix_tcgetattr"
external tcsetattr : file_descr -> setattr_when -> terminal_io -> unit = "caml_unix_tcsetattr"
external tcsendbreak : file_descr -> int -> unit = "caml_unix_tcsendbreak"
external tcdrain : file_descr -> unit = "caml_unix_tcdrain"
external tcflush : file_descr -> flush_queue -> unit = "caml_unix_tcflush"
external tcflow : file_descr -> flow_action -> unit = "caml_unix_tcflow"
external setsid : unit -> int = "caml_unix_setsid"
