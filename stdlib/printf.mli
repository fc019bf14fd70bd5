(** Formatted output. A conversion is [%], flags among [-0+ #], a width, a [.precision] and a
    letter: [d i u x X o] for integers (after [l], [L] or [n] for the boxed ones), [f F e E g G h H]
    for floats, [s S c C B] for strings, characters and booleans, [a t] for printers, [!] to flush.
    Nothing is printed until every argument has been given. *)

val fprintf : out_channel -> ('a, out_channel, unit) format -> 'a
(** Prints to a channel. *)

val printf : ('a, out_channel, unit) format -> 'a
(** Prints to [stdout]. *)

val eprintf : ('a, out_channel, unit) format -> 'a
(** Prints to [stderr]. *)

val sprintf : ('a, unit, string) format -> 'a
(** Prints to a new string. *)

val bprintf : Buffer.t -> ('a, Buffer.t, unit) format -> 'a
(** Prints at the end of a buffer. *)

val ifprintf : 'b -> ('a, 'b, 'c, unit) format4 -> 'a
(** Takes the arguments and prints nothing. *)

val ibprintf : Buffer.t -> ('a, Buffer.t, unit) format -> 'a
(** {!ifprintf} with the type of {!bprintf}. *)

val kfprintf : (out_channel -> 'd) -> out_channel -> ('a, out_channel, unit, 'd) format4 -> 'a
(** Prints to a channel, then calls the function on it. *)

val ikfprintf : ('b -> 'd) -> 'b -> ('a, 'b, 'c, 'd) format4 -> 'a
(** Takes the arguments, prints nothing, then calls the function. *)

val ksprintf : (string -> 'd) -> ('a, unit, string, 'd) format4 -> 'a
(** Prints to a string, then calls the function on it. *)

val kbprintf : (Buffer.t -> 'd) -> Buffer.t -> ('a, Buffer.t, unit, 'd) format4 -> 'a
(** Prints to a buffer, then calls the function on it. *)

val ikbprintf : (Buffer.t -> 'd) -> Buffer.t -> ('a, Buffer.t, unit, 'd) format4 -> 'a
(** {!ikfprintf} with the type of {!kbprintf}. *)

val kprintf : (string -> 'b) -> ('a, unit, string, 'b) format4 -> 'a
  [@@ocaml.deprecated "Its name is now Printf.ksprintf."]
(** The former name of {!ksprintf}. *)
