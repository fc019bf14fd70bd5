(** Internal: operations on formats, for libraries that interpret or build them. [Printf] and
    [Format] do not go through {!acc}. *)

open CamlinternalFormatBasics

val is_in_char_set : char_set -> char -> bool
(** Whether the character is in the set. *)

val rev_char_set : char_set -> char_set
(** The complement of a set. *)

type mutable_char_set = bytes

val create_char_set : unit -> mutable_char_set
(** An empty set, to be filled. *)

val add_in_char_set : mutable_char_set -> char -> unit
(** Adds a member. *)

val freeze_char_set : mutable_char_set -> char_set
(** A copy that can no longer change. *)

type ('a, 'b, 'c, 'd, 'e, 'f) param_format_ebb = Param_format_EBB :
     ('x -> 'a, 'b, 'c, 'd, 'e, 'f) fmt ->
     ('a, 'b, 'c, 'd, 'e, 'f) param_format_ebb

val param_format_of_ignored_format :
  ('a, 'b, 'c, 'd, 'y, 'x) ignored -> ('x, 'b, 'c, 'y, 'e, 'f) fmt ->
  ('a, 'b, 'c, 'd, 'e, 'f) param_format_ebb
(** The conversion that a [%_] one skips, before the given format. *)

type ('b, 'c) acc_formatting_gen =
  | Acc_open_tag of ('b, 'c) acc
  | Acc_open_box of ('b, 'c) acc

(** What a format prints, last item first. *)
and ('b, 'c) acc =
  | Acc_formatting_lit of ('b, 'c) acc * formatting_lit
  | Acc_formatting_gen of ('b, 'c) acc * ('b, 'c) acc_formatting_gen
  | Acc_string_literal of ('b, 'c) acc * string
  | Acc_char_literal   of ('b, 'c) acc * char
  | Acc_data_string    of ('b, 'c) acc * string
  | Acc_data_char      of ('b, 'c) acc * char
  | Acc_delay          of ('b, 'c) acc * ('b -> 'c)
  | Acc_flush          of ('b, 'c) acc
  | Acc_invalid_arg    of ('b, 'c) acc * string
  | End_of_acc

type ('a, 'b) heter_list =
  | Cons : 'c * ('a, 'b) heter_list -> ('c -> 'a, 'b) heter_list
  | Nil : ('b, 'b) heter_list

type ('b, 'c, 'e, 'f) fmt_ebb = Fmt_EBB :
     ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.fmt ->
     ('b, 'c, 'e, 'f) fmt_ebb

val make_printf :
  (('b, 'c) acc -> 'd) -> ('b, 'c) acc -> ('a, 'b, 'c, 'c, 'c, 'd) CamlinternalFormatBasics.fmt ->
  'a
(** Takes a format's arguments, then gives what it prints to the function. *)

val make_iprintf : ('s -> 'f) -> 's -> ('a, 'b, 'c, 'd, 'e, 'f) fmt -> 'a
(** Takes a format's arguments and drops them, then calls the function. *)

val output_acc : out_channel -> (out_channel, unit) acc -> unit
(** Prints to a channel. *)

val bufput_acc : Buffer.t -> (Buffer.t, unit) acc -> unit
(** Prints to a buffer. *)

val strput_acc : Buffer.t -> (unit, string) acc -> unit
(** Prints to a buffer, with printers that return strings. *)

val type_format :
  ('x, 'b, 'c, 't, 'u, 'v) CamlinternalFormatBasics.fmt ->
  ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.fmtty ->
  ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.fmt
(** Checks that a format has the described type, and raises if not. *)

val fmt_ebb_of_string : ?legacy_behavior:bool -> string -> ('b, 'c, 'e, 'f) fmt_ebb
(** Parses a format string. Raises [Failure]. *)

val format_of_string_fmtty :
  string -> ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.fmtty ->
  ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.format6
(** Parses a format string of the described type. Raises [Failure]. *)

val format_of_string_format :
  string -> ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.format6 ->
  ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.format6
(** Parses a format string that has the type of the given format. Raises [Failure]. *)

val char_of_iconv : CamlinternalFormatBasics.int_conv -> char
(** The letter of an integer conversion. *)

val string_of_formatting_lit : CamlinternalFormatBasics.formatting_lit -> string
(** An indication as it is written. *)

val string_of_fmtty : ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.fmtty -> string
(** The simplest format string of a type. *)

val string_of_fmt : ('a, 'b, 'c, 'd, 'e, 'f) CamlinternalFormatBasics.fmt -> string
(** A format string for the format. *)

val open_box_of_string : string -> int * block_type
(** Reads a description such as ["hov 2"]. Raises [Failure]. *)

val symm :
  ('a1, 'b1, 'c1, 'd1, 'e1, 'f1, 'a2, 'b2, 'c2, 'd2, 'e2, 'f2) fmtty_rel ->
  ('a2, 'b2, 'c2, 'd2, 'e2, 'f2, 'a1, 'b1, 'c1, 'd1, 'e1, 'f1) fmtty_rel
(** Swaps the sides of a relation. *)

val trans :
  ('a1, 'b1, 'c1, 'd1, 'e1, 'f1, 'a2, 'b2, 'c2, 'd2, 'e2, 'f2) fmtty_rel ->
  ('a2, 'b2, 'c2, 'd2, 'e2, 'f2, 'a3, 'b3, 'c3, 'd3, 'e3, 'f3) fmtty_rel ->
  ('a1, 'b1, 'c1, 'd1, 'e1, 'f1, 'a3, 'b3, 'c3, 'd3, 'e3, 'f3) fmtty_rel
(** Chains two relations. *)

val recast :
  ('a1, 'b1, 'c1, 'd1, 'e1, 'f1) fmt ->
  ('a1, 'b1, 'c1, 'd1, 'e1, 'f1, 'a2, 'b2, 'c2, 'd2, 'e2, 'f2) fmtty_rel ->
  ('a2, 'b2, 'c2, 'd2, 'e2, 'f2) fmt
(** Carries a format across a relation. *)
