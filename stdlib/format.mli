(** Pretty-printing: text goes in nested boxes, with breaks where a line may end. Each [pp_]
    function has a twin that uses the calling domain's standard formatter. A formatter must not be
    used from two domains at once. *)

type formatter
(** A destination, with its settings and the text that is waiting. *)

(** {1 Boxes} *)

val pp_open_box : formatter -> int -> unit
(** Opens a box that fills lines, and also splits wherever that moves text to the left. New lines
    get this extra indentation. *)

val open_box : int -> unit
(** {!pp_open_box} on the standard formatter. *)

val pp_close_box : formatter -> unit -> unit
(** Closes the innermost box. *)

val close_box : unit -> unit
(** {!pp_close_box} on the standard formatter. *)

val pp_open_hbox : formatter -> unit -> unit
(** Opens a box whose breaks never split. *)

val open_hbox : unit -> unit
(** {!pp_open_hbox} on the standard formatter. *)

val pp_open_vbox : formatter -> int -> unit
(** Opens a box whose breaks all split. *)

val open_vbox : int -> unit
(** {!pp_open_vbox} on the standard formatter. *)

val pp_open_hvbox : formatter -> int -> unit
(** Opens a box whose breaks all split, unless it fits on the line. *)

val open_hvbox : int -> unit
(** {!pp_open_hvbox} on the standard formatter. *)

val pp_open_hovbox : formatter -> int -> unit
(** Opens a box that fills each line before it splits. *)

val open_hovbox : int -> unit
(** {!pp_open_hovbox} on the standard formatter. *)

(** {1 Text} *)

val pp_print_string : formatter -> string -> unit
(** Prints a string. *)

val print_string : string -> unit
(** {!pp_print_string} on the standard formatter. *)

val pp_print_substring : pos:int -> len:int -> formatter -> string -> unit
(** Prints a range of a string. *)

val print_substring : pos:int -> len:int -> string -> unit
(** {!pp_print_substring} on the standard formatter. *)

val pp_print_bytes : formatter -> bytes -> unit
(** Prints bytes. *)

val print_bytes : bytes -> unit
(** {!pp_print_bytes} on the standard formatter. *)

val pp_print_as : formatter -> int -> string -> unit
(** Prints a string as if it had this width. *)

val print_as : int -> string -> unit
(** {!pp_print_as} on the standard formatter. *)

val pp_print_substring_as : pos:int -> len:int -> formatter -> int -> string -> unit
(** Prints a range of a string as if it had this width. *)

val print_substring_as : pos:int -> len:int -> int -> string -> unit
(** {!pp_print_substring_as} on the standard formatter. *)

val pp_print_int : formatter -> int -> unit
(** Prints an integer. *)

val print_int : int -> unit
(** {!pp_print_int} on the standard formatter. *)

val pp_print_float : formatter -> float -> unit
(** Prints a float. *)

val print_float : float -> unit
(** {!pp_print_float} on the standard formatter. *)

val pp_print_char : formatter -> char -> unit
(** Prints a character. *)

val print_char : char -> unit
(** {!pp_print_char} on the standard formatter. *)

val pp_print_bool : formatter -> bool -> unit
(** Prints a boolean. *)

val print_bool : bool -> unit
(** {!pp_print_bool} on the standard formatter. *)

val pp_print_nothing : formatter -> unit -> unit
(** Prints nothing. *)

(** {1 Breaks} *)

val pp_print_space : formatter -> unit -> unit
(** A break that is otherwise one space. *)

val print_space : unit -> unit
(** {!pp_print_space} on the standard formatter. *)

val pp_print_cut : formatter -> unit -> unit
(** A break that is otherwise nothing. *)

val print_cut : unit -> unit
(** {!pp_print_cut} on the standard formatter. *)

val pp_print_break : formatter -> int -> int -> unit
(** [pp_print_break ppf n offset] is [n] spaces, or a new line indented by [offset] more. *)

val print_break : int -> int -> unit
(** {!pp_print_break} on the standard formatter. *)

val pp_print_custom_break :
  formatter -> fits:(string * int * string) -> breaks:(string * int * string) -> unit
(** A break with text before and after it: [fits] has a number of spaces, [breaks] an offset. *)

val pp_force_newline : formatter -> unit -> unit
(** Starts a new line in the current box. *)

val force_newline : unit -> unit
(** {!pp_force_newline} on the standard formatter. *)

val pp_print_if_newline : formatter -> unit -> unit
(** Keeps the next item only if a line has just been split. *)

val print_if_newline : unit -> unit
(** {!pp_print_if_newline} on the standard formatter. *)

val pp_print_flush : formatter -> unit -> unit
(** Closes all boxes, prints everything and flushes the device. *)

val print_flush : unit -> unit
(** {!pp_print_flush} on the standard formatter. *)

val pp_print_newline : formatter -> unit -> unit
(** Like {!pp_print_flush}, with a final newline. *)

val print_newline : unit -> unit
(** {!pp_print_newline} on the standard formatter. *)

(** {1 Geometry} *)

val pp_infinity : int
(** Every margin is less than this. *)

val pp_set_margin : formatter -> int -> unit
(** Sets the width of lines, lowering the maximum indentation if need be. Waiting text is
    dropped. *)

val set_margin : int -> unit
(** {!pp_set_margin} on the standard formatter. *)

val pp_get_margin : formatter -> unit -> int
(** The width of lines. *)

val get_margin : unit -> int
(** {!pp_get_margin} on the standard formatter. *)

val pp_set_max_indent : formatter -> int -> unit
(** Sets the column past which boxes are moved left. Ignored unless between 1 and the margin. *)

val set_max_indent : int -> unit
(** {!pp_set_max_indent} on the standard formatter. *)

val pp_get_max_indent : formatter -> unit -> int
(** The maximum indentation. *)

val get_max_indent : unit -> int
(** {!pp_get_max_indent} on the standard formatter. *)

type geometry = { max_indent:int; margin: int}

val check_geometry : geometry -> bool
(** Whether [1 < max_indent < margin < pp_infinity]. *)

val pp_set_geometry : formatter -> max_indent:int -> margin:int -> unit
(** Sets both limits. Raises [Invalid_argument] unless they pass {!check_geometry}. *)

val set_geometry : max_indent:int -> margin:int -> unit
(** {!pp_set_geometry} on the standard formatter. *)

val pp_safe_set_geometry : formatter -> max_indent:int -> margin:int -> unit
(** Sets both limits, if they pass {!check_geometry}. *)

val safe_set_geometry : max_indent:int -> margin:int -> unit
(** {!pp_safe_set_geometry} on the standard formatter. *)

val pp_update_geometry : formatter -> (geometry -> geometry) -> unit
(** Sets the limits to a function of the current ones. *)

val update_geometry : (geometry -> geometry) -> unit
(** {!pp_update_geometry} on the standard formatter. *)

val pp_get_geometry : formatter -> unit -> geometry
(** Both limits. *)

val get_geometry : unit -> geometry
(** {!pp_get_geometry} on the standard formatter. *)

val pp_set_max_boxes : formatter -> int -> unit
(** Boxes nested this deep are shown as the ellipsis. Ignored below 2. *)

val set_max_boxes : int -> unit
(** {!pp_set_max_boxes} on the standard formatter. *)

val pp_get_max_boxes : formatter -> unit -> int
(** The limit on nesting. *)

val get_max_boxes : unit -> int
(** {!pp_get_max_boxes} on the standard formatter. *)

val pp_over_max_boxes : formatter -> unit -> bool
(** Whether the limit on nesting has just been reached. *)

val over_max_boxes : unit -> bool
(** {!pp_over_max_boxes} on the standard formatter. *)

(** {1 Tabulation} *)

val pp_open_tbox : formatter -> unit -> unit
(** Opens a box with tab stops. *)

val open_tbox : unit -> unit
(** {!pp_open_tbox} on the standard formatter. *)

val pp_close_tbox : formatter -> unit -> unit
(** Closes it. *)

val close_tbox : unit -> unit
(** {!pp_close_tbox} on the standard formatter. *)

val pp_set_tab : formatter -> unit -> unit
(** Puts a tab stop at the current column. *)

val set_tab : unit -> unit
(** {!pp_set_tab} on the standard formatter. *)

val pp_print_tab : formatter -> unit -> unit
(** Moves to the next tab stop. *)

val print_tab : unit -> unit
(** {!pp_print_tab} on the standard formatter. *)

val pp_print_tbreak : formatter -> int -> int -> unit
(** [pp_print_tbreak ppf n offset] moves [n] past the next stop, or else [offset] past the first on
    a new line. *)

val print_tbreak : int -> int -> unit
(** {!pp_print_tbreak} on the standard formatter. *)

val pp_set_ellipsis_text : formatter -> string -> unit
(** Sets what stands for boxes that are too deep. *)

val set_ellipsis_text : string -> unit
(** {!pp_set_ellipsis_text} on the standard formatter. *)

val pp_get_ellipsis_text : formatter -> unit -> string
(** What stands for boxes that are too deep; at first a dot. *)

val get_ellipsis_text : unit -> string
(** {!pp_get_ellipsis_text} on the standard formatter. *)

type stag = ..

type tag = string

type stag += String_tag of tag

(** {1 Semantic tags} *)

val pp_open_stag : formatter -> stag -> unit
(** Opens a tag. *)

val open_stag : stag -> unit
(** {!pp_open_stag} on the standard formatter. *)

val pp_close_stag : formatter -> unit -> unit
(** Closes the innermost tag. *)

val close_stag : unit -> unit
(** {!pp_close_stag} on the standard formatter. *)

val pp_set_tags : formatter -> bool -> unit
(** Turns both the printing and the marking of tags on or off. *)

val set_tags : bool -> unit
(** {!pp_set_tags} on the standard formatter. *)

val pp_set_print_tags : formatter -> bool -> unit
(** Chooses whether tags call their [print_] functions. *)

val set_print_tags : bool -> unit
(** {!pp_set_print_tags} on the standard formatter. *)

val pp_set_mark_tags : formatter -> bool -> unit
(** Chooses whether tags write their markers. *)

val set_mark_tags : bool -> unit
(** {!pp_set_mark_tags} on the standard formatter. *)

val pp_get_print_tags : formatter -> unit -> bool
(** Whether tags call their [print_] functions. *)

val get_print_tags : unit -> bool
(** {!pp_get_print_tags} on the standard formatter. *)

val pp_get_mark_tags : formatter -> unit -> bool
(** Whether tags write their markers. *)

val get_mark_tags : unit -> bool
(** {!pp_get_mark_tags} on the standard formatter. *)

(** {1 Devices} *)

val pp_set_formatter_out_channel : formatter -> Stdlib.out_channel -> unit
(** Redirects the output to a channel. *)

val set_formatter_out_channel : Stdlib.out_channel -> unit
(** {!pp_set_formatter_out_channel} on the standard formatter. *)

val pp_set_formatter_output_functions :
  formatter -> (string -> int -> int -> unit) -> (unit -> unit) -> unit
(** Replaces the functions that write and flush. *)

val set_formatter_output_functions : (string -> int -> int -> unit) -> (unit -> unit) -> unit
(** {!pp_set_formatter_output_functions} on the standard formatter. *)

val pp_get_formatter_output_functions :
  formatter -> unit -> (string -> int -> int -> unit) * (unit -> unit)
(** The functions that write and flush. *)

val get_formatter_output_functions : unit -> (string -> int -> int -> unit) * (unit -> unit)
(** {!pp_get_formatter_output_functions} on the standard formatter. *)

type formatter_out_functions = {
  out_string : string -> int -> int -> unit;
  out_width: string -> pos:int -> len:int -> int;
  out_flush : unit -> unit;
  out_newline : unit -> unit;
  out_spaces : int -> unit;
  out_indent : int -> unit;
}
(** How to write a range, measure it, flush, end a line, write spaces and indent. *)

val pp_set_formatter_out_functions : formatter -> formatter_out_functions -> unit
(** Replaces all the output functions. *)

val set_formatter_out_functions : formatter_out_functions -> unit
(** {!pp_set_formatter_out_functions} on the standard formatter. *)

val pp_get_formatter_out_functions : formatter -> unit -> formatter_out_functions
(** All the output functions. *)

val get_formatter_out_functions : unit -> formatter_out_functions
(** {!pp_get_formatter_out_functions} on the standard formatter. *)

val utf_8_scalar_width : string -> pos:int -> len:int -> int
(** The default measure: the number of Unicode scalar values. *)

val ascii_width : string -> pos:int -> len:int -> int
(** The number of bytes. *)

type formatter_stag_functions = {
  mark_open_stag : stag -> string;
  mark_close_stag : stag -> string;
  print_open_stag : stag -> unit;
  print_close_stag : stag -> unit;
}
(** Markers go straight to the device and have no width; the [print_] functions may pretty-print. *)

val pp_set_formatter_stag_functions : formatter -> formatter_stag_functions -> unit
(** Replaces the functions that handle tags. *)

val set_formatter_stag_functions : formatter_stag_functions -> unit
(** {!pp_set_formatter_stag_functions} on the standard formatter. *)

val pp_get_formatter_stag_functions : formatter -> unit -> formatter_stag_functions
(** The functions that handle tags. *)

val get_formatter_stag_functions : unit -> formatter_stag_functions
(** {!pp_get_formatter_stag_functions} on the standard formatter. *)

(** {1 Formatters} *)

val formatter_of_out_channel : out_channel -> formatter
(** A formatter that writes to a channel. *)

val synchronized_formatter_of_out_channel : out_channel -> formatter Domain.DLS.key
  [@@alert unstable][@@alert "-unstable"]
(** A formatter for each domain; their output mixes only at flushes. *)

val std_formatter : formatter
(** The main domain's formatter for [stdout]. It is flushed at exit. *)

val get_std_formatter : unit -> formatter
(** The calling domain's formatter for [stdout]. *)

val err_formatter : formatter
(** The main domain's formatter for [stderr]. It is flushed at exit. *)

val get_err_formatter : unit -> formatter
(** The calling domain's formatter for [stderr]. *)

val formatter_of_buffer : Buffer.t -> formatter
(** A formatter that appends to a buffer. *)

val stdbuf : Buffer.t
(** The buffer of {!str_formatter}. *)

val get_stdbuf : unit -> Buffer.t
(** The buffer of {!get_str_formatter}. *)

val str_formatter : formatter
(** The main domain's formatter for making strings. *)

val get_str_formatter : unit -> formatter
(** The calling domain's formatter for making strings. *)

val flush_str_formatter : unit -> string
(** Takes out all that {!get_str_formatter} has been given. *)

val make_formatter : (string -> int -> int -> unit) -> (unit -> unit) -> formatter
(** A formatter that writes and flushes with these functions. *)

val make_synchronized_formatter :
  (string -> int -> int -> unit) -> (unit -> unit) ->
  formatter Domain.DLS.key [@@alert unstable][@@alert "-unstable"]
(** Like {!make_formatter} for each domain; text is written only at flushes. *)

val formatter_of_out_functions : formatter_out_functions -> formatter
(** A formatter with these output functions. *)

(** {1 Symbolic output} *)

(** One call to an output function. *)
type symbolic_output_item =
  | Output_flush
  | Output_newline
  | Output_string of string
  | Output_spaces of int
  | Output_indent of int

type symbolic_output_buffer

val make_symbolic_output_buffer : unit -> symbolic_output_buffer
(** An empty record of output. *)

val clear_symbolic_output_buffer : symbolic_output_buffer -> unit
(** Empties it. *)

val get_symbolic_output_buffer : symbolic_output_buffer -> symbolic_output_item list
(** Its items, oldest first. *)

val flush_symbolic_output_buffer : symbolic_output_buffer -> symbolic_output_item list
(** Returns its items and empties it. *)

val add_symbolic_output_item : symbolic_output_buffer -> symbolic_output_item -> unit
(** Adds an item. *)

val formatter_of_symbolic_output_buffer : symbolic_output_buffer -> formatter
(** A formatter that records its output. *)

(** {1 Printers for common types} *)

val pp_print_iter :
  ?pp_sep:(formatter -> unit -> unit) -> (('a -> unit) -> 'b -> unit) ->
  (formatter -> 'a -> unit) -> formatter -> 'b -> unit
(** Prints what an iterator visits, with [pp_sep] between: by default a cut. *)

val pp_print_list :
  ?pp_sep:(formatter -> unit -> unit) -> (formatter -> 'a -> unit) ->
  (formatter -> 'a list -> unit)
(** {!pp_print_iter} for lists. *)

val pp_print_array :
  ?pp_sep:(formatter -> unit -> unit) -> (formatter -> 'a -> unit) ->
  (formatter -> 'a array -> unit)
(** {!pp_print_iter} for arrays. *)

val pp_print_seq :
  ?pp_sep:(formatter -> unit -> unit) -> (formatter -> 'a -> unit) ->
  (formatter -> 'a Seq.t -> unit)
(** {!pp_print_iter} for sequences. *)

val pp_print_text : formatter -> string -> unit
(** Prints a string, with a break for each space and a forced line for each newline. *)

val format_text : ('a,'b,'c,'d,'e,'f) format6 -> ('a,'b,'c,'d,'e,'f) format6
(** Turns the white space in a format's text into breaks. Blank lines are kept. *)

val pp_print_option :
  ?none:(formatter -> unit -> unit) -> (formatter -> 'a -> unit) ->
  (formatter -> 'a option -> unit)
(** Prints the value, or else uses [none]: by default nothing. *)

val pp_print_result :
  ok:(formatter -> 'a -> unit) -> error:(formatter -> 'e -> unit) -> formatter ->
  ('a, 'e) result -> unit
(** Prints either case of a result. *)

val pp_print_either :
  left:(formatter -> 'a -> unit) -> right:(formatter -> 'b -> unit) -> formatter ->
  ('a, 'b) Either.t -> unit
(** Prints either case. *)

(** {1 Format strings} *)

val fprintf : formatter -> ('a, formatter, unit) format -> 'a
(** Like [Printf.fprintf], where [@] introduces: square brackets for a box, as in ["@[<hov 2>"];
    braces for a tag; space, [,] and [;<n offset>] for breaks; [.] and [?] to flush with and without
    a newline; [<n>] for the next item's width. *)

val printf : ('a, formatter, unit) format -> 'a
(** {!fprintf} on the standard formatter. *)

val eprintf : ('a, formatter, unit) format -> 'a
(** {!fprintf} on the formatter for errors. *)

val sprintf : ('a, unit, string) format -> 'a
(** Prints to a string; [%a] printers return strings. *)

val asprintf : ('a, formatter, unit, string) format4 -> 'a
(** Prints to a string; [%a] printers take a formatter. *)

val dprintf : ('a, formatter, unit, formatter -> unit) format4 -> 'a
(** Takes the arguments now, and the formatter last. *)

val ifprintf : formatter -> ('a, formatter, unit) format -> 'a
(** Takes the arguments and prints nothing. *)

val kfprintf : (formatter -> 'a) -> formatter -> ('b, formatter, unit, 'a) format4 -> 'b
(** {!fprintf}, then calls the function on the formatter. *)

val kdprintf : ((formatter -> unit) -> 'a) -> ('b, formatter, unit, 'a) format4 -> 'b
(** Gives the result of {!dprintf} to the function. *)

val ikfprintf : (formatter -> 'a) -> formatter -> ('b, formatter, unit, 'a) format4 -> 'b
(** {!ifprintf}, then calls the function on the formatter. *)

val ksprintf : (string -> 'a) -> ('b, unit, string, 'a) format4 -> 'b
(** Gives the result of {!sprintf} to the function. *)

val kasprintf : (string -> 'a) -> ('b, formatter, unit, 'a) format4 -> 'b
(** Gives the result of {!asprintf} to the function. *)
