(** The system's calls. A failure raises [Unix_error], unless something else is said. *)

(** {1 Errors} *)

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
(** The codes of errno. [EUNKNOWNERR] carries any that has no name here. *)

exception Unix_error of error * string * string
(** A failed call: its code, the function's name, and its string argument if it had one. *)

val error_message : error -> string
(** The system's description of an error. *)

val handle_unix_error : ('a -> 'b) -> 'a -> 'b
(** Applies the function; on [Unix_error], prints it and exits with status 2. *)

(** {1 The environment} *)

val environment : unit -> string array
(** Every variable, as ["name=value"]; none if the process has raised privileges. *)

val unsafe_environment : unit -> string array
(** As [environment], whatever the privileges. *)

val getenv : string -> string
(** [Sys.getenv]. *)

val unsafe_getenv : string -> string
(** As [getenv], whatever the privileges. *)

val putenv : string -> string -> unit
(** Sets a variable: its name, then its value. *)

(** {1 Processes} *)

type process_status = WEXITED of int | WSIGNALED of Sys.signal | WSTOPPED of Sys.signal
(** How a process ended or stopped: by exiting with a status, or by a signal. *)

type wait_flag = WNOHANG | WUNTRACED
(** [WNOHANG] returns at once; [WUNTRACED] also reports stopped children. *)

val execv : string -> string array -> 'a
(** Replaces this process by the program in a file, with these arguments. *)

val execve : string -> string array -> string array -> 'a
(** As [execv], with a new environment. *)

val execvp : string -> string array -> 'a
(** As [execv], searching the path for the program. *)

val execvpe : string -> string array -> string array -> 'a
(** As [execvp], with a new environment. *)

val fork : unit -> int
(** Copies this process: gives 0 in the child, and the child's id in the parent. *)

val wait : unit -> int * process_status
(** Waits for any child to end. *)

val waitpid : wait_flag list -> int -> int * process_status
(** Waits for the child with this id, or for any if it is -1. *)

val system : string -> process_status
(** Runs a shell command, and waits for it. *)

val _exit : int -> 'a
(** Ends the process at once, without running [at_exit] or flushing. *)

val getpid : unit -> int
(** This process's id. *)

val getppid : unit -> int
(** Its parent's id. *)

val nice : int -> int
(** Adds to this process's niceness, and returns the sum. *)

(** {1 Files} *)

type file_descr
(** An open file, pipe or socket. *)

val stdin : file_descr
(** Descriptor 0. *)

val stdout : file_descr
(** Descriptor 1. *)

val stderr : file_descr
(** Descriptor 2. *)

type open_flag =
  | O_RDONLY | O_WRONLY | O_RDWR | O_NONBLOCK | O_APPEND | O_CREAT | O_TRUNC | O_EXCL | O_NOCTTY
  | O_DSYNC | O_SYNC | O_RSYNC | O_SHARE_DELETE | O_CLOEXEC | O_KEEPEXEC
(** The flags of open(2). [O_SHARE_DELETE] and [O_KEEPEXEC] change nothing on Linux. *)

type file_perm = int
(** Permission bits, such as [0o644]. *)

val openfile : string -> open_flag list -> file_perm -> file_descr
(** Opens a file, which gets the permissions if it is created. *)

val close : file_descr -> unit
(** Closes a descriptor. *)

val fsync : file_descr -> unit
(** Waits until the file's data is on its disk. *)

val read : file_descr -> bytes -> int -> int -> int
(** Reads at most that many bytes to a position in the buffer, and says how many: 0 at the end. *)

val read_bigarray :
  file_descr -> (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int ->
  int -> int
(** As [read], into a bigarray. *)

val write : file_descr -> bytes -> int -> int -> int
(** Writes that many bytes from a position in the buffer, in as many calls as it takes. *)

val write_bigarray :
  file_descr -> (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int ->
  int -> int
(** As [write], from a bigarray. *)

val single_write : file_descr -> bytes -> int -> int -> int
(** As [write], in one call, so that an error means that nothing was written. *)

val write_substring : file_descr -> string -> int -> int -> int
(** As [write], from a string. *)

val single_write_substring : file_descr -> string -> int -> int -> int
(** As [single_write], from a string. *)

val single_write_bigarray :
  file_descr -> (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int ->
  int -> int
(** As [single_write], from a bigarray. *)

val in_channel_of_descr : file_descr -> in_channel
(** A channel that reads the descriptor. Closing it closes the descriptor. *)

val out_channel_of_descr : file_descr -> out_channel
(** A channel that writes the descriptor. Closing it closes the descriptor. *)

val descr_of_in_channel : in_channel -> file_descr
(** The descriptor under a channel. *)

val descr_of_out_channel : out_channel -> file_descr
(** The descriptor under a channel. *)

type seek_command = SEEK_SET | SEEK_CUR | SEEK_END
(** An offset counts from the start, from the current position, or from the end. *)

val lseek : file_descr -> int -> seek_command -> int
(** Moves the descriptor's position, and returns it. *)

val truncate : string -> int -> unit
(** Sets the size of a named file. *)

val ftruncate : file_descr -> int -> unit
(** Sets the size of an open file. *)

type file_kind = S_REG | S_DIR | S_CHR | S_BLK | S_LNK | S_FIFO | S_SOCK
(** A regular file, directory, character or block device, link, named pipe or socket. *)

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
(** What stat(2) tells of a file. Times are in seconds since 1970. *)

val stat : string -> stats
(** Describes a named file, following symbolic links. *)

val lstat : string -> stats
(** As [stat], but describes a link itself. *)

val fstat : file_descr -> stats
(** Describes an open file. *)

val isatty : file_descr -> bool
(** Whether the descriptor is a terminal. *)

module LargeFile : sig
  val lseek : file_descr -> int64 -> seek_command -> int64
  val truncate : string -> int64 -> unit
  val ftruncate : file_descr -> int64 -> unit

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

  val stat : string -> stats
  val lstat : string -> stats
  val fstat : file_descr -> stats
end
(** The same, with positions and sizes as [int64]. *)

val map_file :
  file_descr -> ?pos:int64 -> ('a, 'b) Bigarray.kind -> 'c Bigarray.layout -> bool -> int array ->
  ('a, 'b, 'c) Bigarray.Genarray.t
(** Maps the file from [pos] on, growing it if need be; if shared, writes reach the file. An
    outermost dimension of -1 is taken from the file's size. *)

val unlink : string -> unit
(** Removes a name. *)

val rename : string -> string -> unit
(** Moves the first name to the second, replacing any file there. *)

val link : ?follow:bool -> string -> string -> unit
(** Makes the second path another name of the first's file. *)

val realpath : string -> string
(** The absolute path, without links, dots or repeated slashes. *)

type access_permission = R_OK | W_OK | X_OK | F_OK
(** Reading, writing, executing, or just existing. *)

val chmod : string -> file_perm -> unit
(** Sets the permissions of a named file. *)

val fchmod : file_descr -> file_perm -> unit
(** Sets the permissions of an open file. *)

val chown : string -> int -> int -> unit
(** Sets the user and group of a named file. *)

val fchown : file_descr -> int -> int -> unit
(** Sets the user and group of an open file. *)

val umask : file_perm -> file_perm
(** Sets the permissions that new files are denied, and returns the old ones. *)

val access : string -> access_permission list -> unit
(** Raises [Unix_error] unless this process has all these permissions. *)

val dup : ?cloexec:bool -> file_descr -> file_descr
(** Another descriptor for the same open file. *)

val dup2 : ?cloexec:bool -> file_descr -> file_descr -> unit
(** Makes the second descriptor a copy of the first. *)

val set_nonblock : file_descr -> unit
(** Makes calls that would wait fail with [EAGAIN]. *)

val clear_nonblock : file_descr -> unit
(** Lets calls wait again. *)

val set_close_on_exec : file_descr -> unit
(** Keeps the descriptor from the programs that this one starts. *)

val clear_close_on_exec : file_descr -> unit
(** Lets those programs inherit it. *)

(** {1 Directories} *)

val mkdir : string -> file_perm -> unit
(** Creates a directory. *)

val rmdir : string -> unit
(** Removes an empty directory. *)

val chdir : string -> unit
(** Changes the working directory. *)

val getcwd : unit -> string
(** The working directory. *)

val chroot : string -> unit
(** Changes the root directory. *)

type dir_handle
(** A directory being listed. *)

val opendir : string -> dir_handle
(** Starts listing a directory. *)

val readdir : dir_handle -> string
(** The next name, or [End_of_file]. *)

val rewinddir : dir_handle -> unit
(** Starts the listing again. *)

val closedir : dir_handle -> unit
(** Ends the listing. *)

(** {1 Pipes and child processes} *)

val pipe : ?cloexec:bool -> unit -> file_descr * file_descr
(** The reading end and the writing end of a new pipe. *)

val mkfifo : string -> file_perm -> unit
(** Creates a named pipe. *)

val create_process : string -> string array -> file_descr -> file_descr -> file_descr -> int
(** Starts a program on the path, with these standard descriptors; gives its id. *)

val create_process_env :
  string -> string array -> string array -> file_descr -> file_descr -> file_descr -> int
(** As [create_process], with a new environment. *)

val open_process_in : string -> in_channel
(** Starts a shell command, and reads its output. *)

val open_process_out : string -> out_channel
(** Starts a shell command, and writes its input. *)

val open_process : string -> in_channel * out_channel
(** Starts a shell command, with both its output and its input. *)

val open_process_full : string -> string array -> in_channel * out_channel * in_channel
(** As [open_process], with a new environment, and its error output too. *)

val open_process_args : string -> string array -> in_channel * out_channel
(** As [open_process], for a program and its arguments. *)

val open_process_args_in : string -> string array -> in_channel
(** As [open_process_in], for a program and its arguments. *)

val open_process_args_out : string -> string array -> out_channel
(** As [open_process_out], for a program and its arguments. *)

val open_process_args_full :
  string -> string array -> string array -> in_channel * out_channel * in_channel
(** As [open_process_full], for a program and its arguments. *)

val process_in_pid : in_channel -> int
(** The id of a process from [open_process_in]. *)

val process_out_pid : out_channel -> int
(** The id of a process from [open_process_out]. *)

val process_pid : in_channel * out_channel -> int
(** The id of a process from [open_process]. *)

val process_full_pid : in_channel * out_channel * in_channel -> int
(** The id of a process from [open_process_full]. *)

val close_process_in : in_channel -> process_status
(** Closes the channel from [open_process_in], and waits for the process. *)

val close_process_out : out_channel -> process_status
(** Likewise for [open_process_out]. *)

val close_process : in_channel * out_channel -> process_status
(** Likewise for [open_process]. *)

val close_process_full : in_channel * out_channel * in_channel -> process_status
(** Likewise for [open_process_full]. *)

(** {1 Links, waiting and locks} *)

val symlink : ?to_dir:bool -> string -> string -> unit
(** Makes the second path a symbolic link to the first. [to_dir] matters only on Windows. *)

val has_symlink : unit -> bool
(** Always true. *)

val readlink : string -> string
(** What a symbolic link holds. *)

val select :
  file_descr list -> file_descr list -> file_descr list -> float ->
  file_descr list * file_descr list * file_descr list
(** Waits at most that many seconds, or for ever if negative, until some descriptors are readable,
    writable or have urgent data, and returns those. *)

type lock_command = F_ULOCK | F_LOCK | F_TLOCK | F_TEST | F_RLOCK | F_TRLOCK
(** Unlock; lock for writing, waiting or not; test; lock for reading, waiting or not. *)

val lockf : file_descr -> lock_command -> int -> unit
(** Acts on that many bytes from the current position, or on all the rest if 0. *)

(** {1 Signals} *)

val kill : int -> Sys.signal -> unit
(** Sends a signal to a process. *)

type sigprocmask_command = SIG_SETMASK | SIG_BLOCK | SIG_UNBLOCK
(** Replace the blocked signals, add to them, or take from them. *)

val sigprocmask : sigprocmask_command -> Sys.signal list -> Sys.signal list
(** Changes the signals that this thread blocks, and returns those it blocked before. *)

val sigpending : unit -> Sys.signal list
(** The blocked signals that have arrived. *)

val sigsuspend : Sys.signal list -> unit
(** Blocks just these signals, until another has been handled. *)

val pause : unit -> unit
(** Waits until a signal has been handled. *)

val sigwait : Sys.signal list -> Sys.signal
(** Waits for one of these blocked signals, and returns it without running its handler. *)

(** {1 Time} *)

type process_times = {
  tms_utime : float;
  tms_stime : float;
  tms_cutime : float;
  tms_cstime : float;
}
(** Processor seconds in user and system mode, of this process and of its children. *)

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
(** A date and time. Months and days of the year count from 0, and years from 1900. *)

val time : unit -> float
(** Whole seconds since 1970. *)

val gettimeofday : unit -> float
(** Seconds since 1970, to the microsecond. *)

val gmtime : float -> tm
(** The date of a time, in UTC. *)

val localtime : float -> tm
(** The date of a time, in the local zone. *)

val mktime : tm -> float * tm
(** The time of a local date, and that date normalised. *)

val alarm : int -> int
(** Asks for [Sys.sigalrm] in that many seconds; gives what was left of the last request. *)

val sleep : int -> unit
(** Sleeps for that many seconds. *)

val sleepf : float -> unit
(** As [sleep], with a fraction. *)

val times : unit -> process_times
(** The processor time used so far. *)

val utimes : string -> float -> float -> unit
(** Sets a file's times of access and of modification; two zeros mean now. *)

type interval_timer = ITIMER_REAL | ITIMER_VIRTUAL | ITIMER_PROF
(** Counts real time, user time, or user and system time. *)

type interval_timer_status = { it_interval : float; it_value : float }
(** A timer's period, and the seconds until it next fires. *)

val getitimer : interval_timer -> interval_timer_status
(** The state of a timer. *)

val setitimer : interval_timer -> interval_timer_status -> interval_timer_status
(** Sets a timer, and returns its old state. *)

(** {1 Users and groups} *)

val getuid : unit -> int
(** The real user id. *)

val geteuid : unit -> int
(** The effective user id. *)

val setuid : int -> unit
(** Sets the user id. *)

val getgid : unit -> int
(** The real group id. *)

val getegid : unit -> int
(** The effective group id. *)

val setgid : int -> unit
(** Sets the group id. *)

val getgroups : unit -> int array
(** The supplementary groups. *)

val setgroups : int array -> unit
(** Sets the supplementary groups. *)

val initgroups : string -> int -> unit
(** Sets them to a user's groups and one more. *)

type passwd_entry = {
  pw_name : string;
  pw_passwd : string;
  pw_uid : int;
  pw_gid : int;
  pw_gecos : string;
  pw_dir : string;
  pw_shell : string;
}
(** An entry of the table of users. *)

type group_entry = { gr_name : string; gr_passwd : string; gr_gid : int; gr_mem : string array }
(** An entry of the table of groups. *)

val getlogin : unit -> string
(** The name of the user who logged in. *)

val getpwnam : string -> passwd_entry
(** The user of this name, or [Not_found]. *)

val getgrnam : string -> group_entry
(** The group of this name, or [Not_found]. *)

val getpwuid : int -> passwd_entry
(** The user with this id, or [Not_found]. *)

val getgrgid : int -> group_entry
(** The group with this id, or [Not_found]. *)

(** {1 Sockets} *)

type inet_addr
(** An IPv4 or IPv6 address. *)

val inet_addr_of_string : string -> inet_addr
(** Parses a numeric address, or raises [Failure]. *)

val string_of_inet_addr : inet_addr -> string
(** The address in numeric form. *)

val inet_addr_any : inet_addr
(** [0.0.0.0]. *)

val inet_addr_loopback : inet_addr
(** [127.0.0.1]. *)

val inet6_addr_any : inet_addr
(** [::]. *)

val inet6_addr_loopback : inet_addr
(** [::1]. *)

val is_inet6_addr : inet_addr -> bool
(** Whether the address is of IPv6. *)

type socket_domain = PF_UNIX | PF_INET | PF_INET6
(** Local, IPv4 or IPv6. *)

type socket_type = SOCK_STREAM | SOCK_DGRAM | SOCK_RAW | SOCK_SEQPACKET
(** A stream, datagrams, raw packets, or ordered packets. *)

type sockaddr = ADDR_UNIX of string | ADDR_INET of inet_addr * int
(** A path, or a host and a port. *)

val socket : ?cloexec:bool -> socket_domain -> socket_type -> int -> file_descr
(** A new socket. Protocol 0 is the usual one for its type. *)

val domain_of_sockaddr : sockaddr -> socket_domain
(** The domain of the sockets that can use an address. *)

val socketpair : ?cloexec:bool -> socket_domain -> socket_type -> int -> file_descr * file_descr
(** Two sockets, connected to each other. *)

val accept : ?cloexec:bool -> file_descr -> file_descr * sockaddr
(** Waits for a connection: its socket, and the peer's address. *)

val bind : file_descr -> sockaddr -> unit
(** Gives a socket its address. *)

val connect : file_descr -> sockaddr -> unit
(** Connects a socket to an address. *)

val listen : file_descr -> int -> unit
(** Starts taking connections, with room for that many to wait. *)

type shutdown_command = SHUTDOWN_RECEIVE | SHUTDOWN_SEND | SHUTDOWN_ALL
(** Which directions to end. *)

val shutdown : file_descr -> shutdown_command -> unit
(** Ends one or both directions of a connection. *)

val getsockname : file_descr -> sockaddr
(** The socket's own address. *)

val getpeername : file_descr -> sockaddr
(** The address of its peer. *)

type msg_flag = MSG_OOB | MSG_DONTROUTE | MSG_PEEK
(** Urgent data; no routing; reading without consuming. *)

val recv : file_descr -> bytes -> int -> int -> msg_flag list -> int
(** As [read], with flags. *)

val recvfrom : file_descr -> bytes -> int -> int -> msg_flag list -> int * sockaddr
(** As [recv], also giving the sender's address. *)

val send : file_descr -> bytes -> int -> int -> msg_flag list -> int
(** As [single_write], with flags. *)

val send_substring : file_descr -> string -> int -> int -> msg_flag list -> int
(** As [send], from a string. *)

val sendto : file_descr -> bytes -> int -> int -> msg_flag list -> sockaddr -> int
(** As [send], to an address. *)

val sendto_substring : file_descr -> string -> int -> int -> msg_flag list -> sockaddr -> int
(** As [sendto], from a string. *)

type socket_bool_option =
  | SO_DEBUG | SO_BROADCAST | SO_REUSEADDR | SO_KEEPALIVE | SO_DONTROUTE | SO_OOBINLINE
  | SO_ACCEPTCONN | TCP_NODELAY | IPV6_ONLY | SO_REUSEPORT
(** The options of socket(7) that are on or off. *)

type socket_int_option =
  | SO_SNDBUF | SO_RCVBUF | SO_ERROR [@deprecated "Use Unix.getsockopt_error."] | SO_TYPE
  | SO_RCVLOWAT | SO_SNDLOWAT
(** Those that are numbers. *)

type socket_optint_option = SO_LINGER
(** The one that is a number or off. *)

type socket_float_option = SO_RCVTIMEO | SO_SNDTIMEO
(** Those that are time limits, in seconds. *)

val getsockopt : file_descr -> socket_bool_option -> bool
(** Whether an option is on. *)

val setsockopt : file_descr -> socket_bool_option -> bool -> unit
(** Turns an option on or off. *)

val getsockopt_int : file_descr -> socket_int_option -> int
(** The value of a numeric option. *)

val setsockopt_int : file_descr -> socket_int_option -> int -> unit
(** Sets a numeric option. *)

val getsockopt_optint : file_descr -> socket_optint_option -> int option
(** How long closing lingers. *)

val setsockopt_optint : file_descr -> socket_optint_option -> int option -> unit
(** Sets how long closing lingers. *)

val getsockopt_float : file_descr -> socket_float_option -> float
(** The value of a time limit. *)

val setsockopt_float : file_descr -> socket_float_option -> float -> unit
(** Sets a time limit. *)

val getsockopt_error : file_descr -> error option
(** Takes the socket's pending error. *)

val open_connection : sockaddr -> in_channel * out_channel
(** Connects to a server, with two channels over the one socket. *)

val shutdown_connection : in_channel -> unit
(** Tells the server of [open_connection] that nothing more will be sent. *)

val establish_server : (in_channel -> out_channel -> unit) -> sockaddr -> unit
(** Serves each connection to the address in a process of its own, for ever. *)

(** {1 Hosts, protocols and services} *)

type host_entry = {
  h_name : string;
  h_aliases : string array;
  h_addrtype : socket_domain;
  h_addr_list : inet_addr array;
}
(** An entry of the table of hosts. *)

type protocol_entry = { p_name : string; p_aliases : string array; p_proto : int }
(** An entry of the table of protocols. *)

type service_entry = { s_name : string; s_aliases : string array; s_port : int; s_proto : string }
(** An entry of the table of services. *)

val gethostname : unit -> string
(** This machine's name. *)

val gethostbyname : string -> host_entry
(** The host of this name, or [Not_found]. *)

val gethostbyaddr : inet_addr -> host_entry
(** The host with this address, or [Not_found]. *)

val getprotobyname : string -> protocol_entry
(** The protocol of this name, or [Not_found]. *)

val getprotobynumber : int -> protocol_entry
(** The protocol with this number, or [Not_found]. *)

val getservbyname : string -> string -> service_entry
(** The service of this name over a protocol, or [Not_found]. *)

val getservbyport : int -> string -> service_entry
(** The service at this port over a protocol, or [Not_found]. *)

type addr_info = {
  ai_family : socket_domain;
  ai_socktype : socket_type;
  ai_protocol : int;
  ai_addr : sockaddr;
  ai_canonname : string;
}
(** What it takes to reach a service. *)

type getaddrinfo_option =
  | AI_FAMILY of socket_domain | AI_SOCKTYPE of socket_type | AI_PROTOCOL of int | AI_NUMERICHOST
  | AI_CANONNAME | AI_PASSIVE
(** The hints of getaddrinfo(3). *)

val getaddrinfo : string -> string -> getaddrinfo_option list -> addr_info list
(** The ways to reach a host and a service, either of which may be empty. *)

type name_info = { ni_hostname : string; ni_service : string }
(** The names of an address's host and port. *)

type getnameinfo_option = NI_NOFQDN | NI_NUMERICHOST | NI_NAMEREQD | NI_NUMERICSERV | NI_DGRAM
(** The flags of getnameinfo(3). *)

val getnameinfo : sockaddr -> getnameinfo_option list -> name_info
(** Names an address, or raises [Not_found]. *)

(** {1 Terminals} *)

type terminal_io = {
  mutable c_ignbrk : bool; mutable c_brkint : bool; mutable c_ignpar : bool;
  mutable c_parmrk : bool; mutable c_inpck : bool; mutable c_istrip : bool; mutable c_inlcr : bool;
  mutable c_igncr : bool; mutable c_icrnl : bool; mutable c_ixon : bool; mutable c_ixoff : bool;
  mutable c_opost : bool; mutable c_obaud : int; mutable c_ibaud : int; mutable c_csize : int;
  mutable c_cstopb : int; mutable c_cread : bool; mutable c_parenb : bool; mutable c_parodd : bool;
  mutable c_hupcl : bool; mutable c_clocal : bool; mutable c_isig : bool; mutable c_icanon : bool;
  mutable c_noflsh : bool; mutable c_echo : bool; mutable c_echoe : bool; mutable c_echok : bool;
  mutable c_echonl : bool; mutable c_vintr : char; mutable c_vquit : char; mutable c_verase : char;
  mutable c_vkill : char; mutable c_veof : char; mutable c_veol : char; mutable c_vmin : int;
  mutable c_vtime : int; mutable c_vstart : char; mutable c_vstop : char;
}
(** The settings of termios(3), under their names there. *)

val tcgetattr : file_descr -> terminal_io
(** A terminal's settings. *)

type setattr_when = TCSANOW | TCSADRAIN | TCSAFLUSH
(** At once; after the output has gone; or then, and dropping unread input. *)

val tcsetattr : file_descr -> setattr_when -> terminal_io -> unit
(** Changes a terminal's settings. *)

val tcsendbreak : file_descr -> int -> unit
(** Sends a break of this duration, or the usual one if 0. *)

val tcdrain : file_descr -> unit
(** Waits until the output has gone. *)

type flush_queue = TCIFLUSH | TCOFLUSH | TCIOFLUSH
(** The input, the output, or both. *)

val tcflush : file_descr -> flush_queue -> unit
(** Drops what is waiting in a queue. *)

type flow_action = TCOOFF | TCOON | TCIOFF | TCION
(** Suspend or resume the output; ask the other end to. *)

val tcflow : file_descr -> flow_action -> unit
(** Suspends or resumes a direction. *)

val setsid : unit -> int
(** Starts a new session without a terminal, and returns its id. *)
