(* The interface to the engine in internal/pretty_*. *)

open Stdlib__Pretty_state
module Engine = Stdlib__Pretty_queue
module DLS = Domain.DLS [@@alert "-unstable"]

type formatter = t
type nonrec stag = stag = ..
type tag = string
type stag += String_tag = Engine.String_tag

type geometry = { max_indent:int; margin: int}

type formatter_out_functions = device = {
  out_string : string -> int -> int -> unit;
  out_width : string -> pos:int -> len:int -> int;
  out_flush : unit -> unit;
  out_newline : unit -> unit;
  out_spaces : int -> unit;
  out_indent : int -> unit;
}

type formatter_stag_functions = tag_handlers = {
  mark_open_stag : stag -> string;
  mark_close_stag : stag -> string;
  print_open_stag : stag -> unit;
  print_close_stag : stag -> unit;
}

(* Boxes, text and breaks *)

let pp_open_box ppf indent = Engine.open_box ppf Pp_box indent
let pp_open_hbox ppf () = Engine.open_box ppf Pp_hbox 0
let pp_open_vbox ppf indent = Engine.open_box ppf Pp_vbox indent
let pp_open_hvbox ppf indent = Engine.open_box ppf Pp_hvbox indent
let pp_open_hovbox ppf indent = Engine.open_box ppf Pp_hovbox indent
let pp_close_box ppf () = Engine.close_box ppf
let pp_print_string = Engine.text
let pp_print_as = Engine.sized_text
let pp_print_char = Engine.char
let pp_print_bytes ppf data = Engine.sized_text ppf (Bytes.length data) (Bytes.to_string data)
let pp_print_int ppf n = Engine.text ppf (string_of_int n)
let pp_print_float ppf x = Engine.text ppf (string_of_float x)
let pp_print_bool ppf truth = Engine.text ppf (string_of_bool truth)
let pp_print_nothing _ () = ()

let pp_print_substring_as ~pos ~len ppf width text =
  Engine.rare ppf ~length:width (Substring { text; pos; len })

let pp_print_substring ~pos ~len ppf text =
  pp_print_substring_as ~pos ~len ppf (ppf.device.out_width text ~pos ~len) text

let pp_print_break ppf width offset = Engine.break ppf ~width ~offset
let pp_print_space ppf () = Engine.break ppf ~width:1 ~offset:0
let pp_print_cut ppf () = Engine.break ppf ~width:0 ~offset:0

let pp_print_custom_break ppf ~fits ~breaks =
  let measure text = ppf.device.out_width text ~pos:0 ~len:(String.length text) in
  let before, spaces, after = fits in
  let length = measure before + spaces + measure after in
  Engine.rare_break ppf ~length (Custom_break { fits; breaks })

let pp_force_newline ppf () = Engine.rare ppf ~length:0 Newline
let pp_print_if_newline ppf () = Engine.rare ppf ~length:0 If_newline
let pp_print_flush ppf () = Engine.flush ppf ~newline:false
let pp_print_newline ppf () = Engine.flush ppf ~newline:true
let pp_open_tbox ppf () = Engine.open_table ppf
let pp_close_tbox ppf () = Engine.close_table ppf
let pp_set_tab ppf () = Engine.rare ppf ~length:0 Set_tab

let pp_print_tbreak ppf width offset =
  Engine.rare_break ppf ~length:width (Tab_break { width; offset })

let pp_print_tab ppf () = pp_print_tbreak ppf 0 0
let pp_open_stag = Engine.open_tag
let pp_close_stag ppf () = Engine.close_tag ppf

(* Settings *)

let pp_infinity = Engine.infinity
let pp_get_margin (ppf : formatter) () = ppf.margin
let pp_get_max_indent (ppf : formatter) () = ppf.max_indent

let pp_set_max_indent (ppf : formatter) limit =
  if 1 < limit && limit < ppf.margin then begin
    ppf.max_indent <- limit;
    ppf.min_space_left <- ppf.margin - limit;
    Engine.reset ppf
  end

let pp_set_margin (ppf : formatter) margin =
  if margin >= 1 then begin
    let margin = Int.min margin (pp_infinity - 1) in
    ppf.margin <- margin;
    pp_set_max_indent ppf
      (if ppf.max_indent <= margin then ppf.max_indent
       else Int.max (margin - ppf.min_space_left) (margin / 2))
  end

let geometry_fault { max_indent; margin } =
  if max_indent < 2 then Some "max_indent < 2"
  else if margin <= max_indent then Some "margin <= max_indent"
  else if margin >= pp_infinity then Some "margin >= pp_infinity"
  else None

let check_geometry geometry = geometry_fault geometry = None

let apply_geometry ppf { max_indent; margin } =
  pp_set_margin ppf margin;
  pp_set_max_indent ppf max_indent

let pp_set_geometry ppf ~max_indent ~margin =
  match geometry_fault { max_indent; margin } with
  | None -> apply_geometry ppf { max_indent; margin }
  | Some fault -> invalid_arg ("Format.pp_set_geometry: " ^ fault)

let pp_safe_set_geometry ppf ~max_indent ~margin =
  if check_geometry { max_indent; margin } then apply_geometry ppf { max_indent; margin }

let pp_get_geometry (ppf : formatter) () = { max_indent = ppf.max_indent; margin = ppf.margin }
let pp_update_geometry ppf change = apply_geometry ppf (change (pp_get_geometry ppf ()))
let pp_set_max_boxes ppf limit = if limit > 1 then ppf.max_boxes <- limit
let pp_get_max_boxes ppf () = ppf.max_boxes
let pp_over_max_boxes ppf () = ppf.depth = ppf.max_boxes
let pp_set_ellipsis_text ppf text = ppf.ellipsis <- text
let pp_get_ellipsis_text ppf () = ppf.ellipsis
let pp_set_print_tags ppf enabled = ppf.print_tags <- enabled
let pp_set_mark_tags ppf enabled = ppf.mark_tags <- enabled
let pp_get_print_tags ppf () = ppf.print_tags
let pp_get_mark_tags ppf () = ppf.mark_tags

let pp_set_tags ppf enabled =
  ppf.print_tags <- enabled;
  ppf.mark_tags <- enabled

let pp_set_formatter_stag_functions ppf handlers = ppf.handlers <- handlers
let pp_get_formatter_stag_functions ppf () = ppf.handlers

(* Devices *)

let utf_8_scalar_width = Stdlib__Text_width.scalar_values
let ascii_width _ ~pos:_ ~len = len
let pp_set_formatter_out_functions = Engine.set_device
let pp_get_formatter_out_functions ppf () = ppf.device
let pp_get_formatter_output_functions ppf () = (ppf.device.out_string, ppf.device.out_flush)

let pp_set_formatter_output_functions ppf out_string out_flush =
  Engine.set_device ppf { ppf.device with out_string; out_flush }

let channel_writer channel text pos len = output_substring channel text pos len
let channel_flusher channel () = flush channel

let pp_set_formatter_out_channel ppf channel =
  let device = Engine.plain_device ppf (channel_writer channel) (channel_flusher channel) in
  Engine.set_device ppf { device with out_width = ppf.device.out_width }

let make_formatter = Engine.create
let formatter_of_buffer = Engine.of_buffer

let formatter_of_out_channel channel =
  let write text pos len = output_substring channel text pos len in
  make_formatter write (channel_flusher channel)

let formatter_of_out_functions device =
  let ppf = make_formatter device.out_string device.out_flush in
  Engine.set_device ppf device;
  ppf

(* Output functions that hold text back until a flush, so that domains do not mix theirs. *)
let hold_until_flush write flush =
  let held = Buffer.create 256 in
  let release () =
    let text = Buffer.contents held in
    Buffer.clear held;
    write text 0 (String.length text);
    flush ()
  in
  (Buffer.add_substring held, release)

let holding_formatter write flush =
  let write, flush = hold_until_flush write flush in
  make_formatter write flush

let make_synchronized_formatter write flush = DLS.new_key (fun () -> holding_formatter write flush)

let synchronized_formatter_of_out_channel channel =
  make_synchronized_formatter (channel_writer channel) (channel_flusher channel)

(* The standard formatters *)

let std_formatter = formatter_of_out_channel stdout
let err_formatter = formatter_of_out_channel stderr
let stdbuf = Buffer.create 64
let str_formatter = formatter_of_buffer stdbuf

let per_domain main other =
  DLS.new_key (fun () -> if Domain.is_main_domain () then main else other ())

let standard_key main channel =
  per_domain main (fun () ->
      let ppf = holding_formatter (channel_writer channel) (channel_flusher channel) in
      Domain.at_exit (pp_print_flush ppf);
      ppf)

let std_key = standard_key std_formatter stdout
let err_key = standard_key err_formatter stderr
let stdbuf_key = per_domain stdbuf (fun () -> Buffer.create 64)
let get_stdbuf () = DLS.get stdbuf_key
let str_key = per_domain str_formatter (fun () -> formatter_of_buffer (get_stdbuf ()))
let get_std_formatter () = DLS.get std_key
let get_err_formatter () = DLS.get err_key
let get_str_formatter () = DLS.get str_key

let flush_str_formatter () =
  Engine.drain (get_str_formatter ()) ~newline:false;
  let text = Buffer.contents (get_stdbuf ()) in
  Buffer.reset (get_stdbuf ());
  text

let flush_standard () =
  pp_print_flush (get_std_formatter ()) ();
  pp_print_flush (get_err_formatter ()) ()

let share_between_domains ppf channel =
  let write, flush = hold_until_flush (channel_writer channel) (channel_flusher channel) in
  pp_set_formatter_output_functions ppf write flush

let () =
  at_exit flush_standard;
  Domain.before_first_spawn (fun () ->
      flush_standard ();
      share_between_domains std_formatter stdout;
      share_between_domains err_formatter stderr)

(* Symbolic output *)

type symbolic_output_item =
  | Output_flush
  | Output_newline
  | Output_string of string
  | Output_spaces of int
  | Output_indent of int

type symbolic_output_buffer = symbolic_output_item Queue.t

let make_symbolic_output_buffer = Queue.create
let clear_symbolic_output_buffer = Queue.clear
let get_symbolic_output_buffer items = List.of_seq (Queue.to_seq items)
let add_symbolic_output_item items item = Queue.add item items

let flush_symbolic_output_buffer items =
  let all = get_symbolic_output_buffer items in
  Queue.clear items;
  all

let formatter_of_symbolic_output_buffer items =
  let record item = Queue.add item items in
  formatter_of_out_functions
    {
      out_string = (fun text pos len -> record (Output_string (String.sub text pos len)));
      out_width = utf_8_scalar_width;
      out_flush = (fun () -> record Output_flush);
      out_newline = (fun () -> record Output_newline);
      out_spaces = (fun count -> record (Output_spaces count));
      out_indent = (fun count -> record (Output_indent count));
    }

(* Printers for common types *)

let pp_print_iter ?(pp_sep = pp_print_cut) iter print ppf items =
  let started = ref false in
  let print_item item =
    if !started then pp_sep ppf () else started := true;
    print ppf item
  in
  iter print_item items

let pp_print_list ?pp_sep print ppf items = pp_print_iter ?pp_sep List.iter print ppf items
let pp_print_array ?pp_sep print ppf items = pp_print_iter ?pp_sep Array.iter print ppf items
let pp_print_seq ?pp_sep print ppf items = pp_print_iter ?pp_sep Seq.iter print ppf items

let pp_print_text ppf text =
  let size = String.length text in
  let print_word start stop = pp_print_substring ~pos:start ~len:(stop - start) ppf text in
  let rec scan start at =
    if at = size then (if start < size then print_word start size)
    else if text.[at] = ' ' || text.[at] = '\n' then begin
      print_word start at;
      if text.[at] = ' ' then pp_print_space ppf () else pp_force_newline ppf ();
      scan (at + 1) (at + 1)
    end
    else scan start (at + 1)
  in
  scan 0 0

let pp_print_option ?(none = pp_print_nothing) some ppf option =
  match option with Some value -> some ppf value | None -> none ppf ()

let pp_print_result ~ok ~error ppf result =
  match result with Ok value -> ok ppf value | Error fault -> error ppf fault

let pp_print_either ~left ~right ppf either = Either.fold ~left:(left ppf) ~right:(right ppf) either

(* Format strings *)

module Formats = Stdlib__Pretty_format

let[@inline] with_args (CamlinternalFormatBasics.Format (format, _)) use =
  Stdlib__Format_args.collect format (fun args -> use format args)

let[@inline] run ppf format args = ignore (Formats.print Printing ppf format args)
let fprintf ppf format = with_args format (fun format args -> run ppf format args)
let printf format = with_args format (fun format args -> run (get_std_formatter ()) format args)
let eprintf format = with_args format (fun format args -> run (get_err_formatter ()) format args)

let kfprintf finish ppf format =
  with_args format (fun format args ->
      run ppf format args;
      finish ppf)

let[@inline] kdprintf finish format =
  with_args format (fun format args -> finish (fun ppf -> run ppf format args))

let[@inline] to_string printers finish format =
  with_args format (fun format args -> finish (Formats.to_string printers format args))

let ksprintf finish format = to_string Returning finish format
let kasprintf finish format = to_string Printing finish format
let dprintf format = kdprintf (fun print -> print) format
let sprintf format = to_string Returning (fun text -> text) format
let asprintf format = to_string Printing (fun text -> text) format
let ikfprintf = Printf.ikfprintf
let ifprintf = Printf.ifprintf

let format_text (CamlinternalFormatBasics.Format (format, _)) =
  let format = Formats.reflow format in
  CamlinternalFormatBasics.Format (format, Stdlib__Format_source.to_string format)

(* The standard formatter's twins *)

let[@inline] on_std operation x = operation (get_std_formatter ()) x
let open_box x = on_std pp_open_box x
let close_box x = on_std pp_close_box x
let open_hbox x = on_std pp_open_hbox x
let open_vbox x = on_std pp_open_vbox x
let open_hvbox x = on_std pp_open_hvbox x
let open_hovbox x = on_std pp_open_hovbox x
let print_string x = on_std pp_print_string x
let print_bytes x = on_std pp_print_bytes x
let print_int x = on_std pp_print_int x
let print_float x = on_std pp_print_float x
let print_char x = on_std pp_print_char x
let print_bool x = on_std pp_print_bool x
let print_space x = on_std pp_print_space x
let print_cut x = on_std pp_print_cut x
let force_newline x = on_std pp_force_newline x
let print_if_newline x = on_std pp_print_if_newline x
let print_flush x = on_std pp_print_flush x
let print_newline x = on_std pp_print_newline x
let set_margin x = on_std pp_set_margin x
let get_margin x = on_std pp_get_margin x
let set_max_indent x = on_std pp_set_max_indent x
let get_max_indent x = on_std pp_get_max_indent x
let update_geometry x = on_std pp_update_geometry x
let get_geometry x = on_std pp_get_geometry x
let set_max_boxes x = on_std pp_set_max_boxes x
let get_max_boxes x = on_std pp_get_max_boxes x
let over_max_boxes x = on_std pp_over_max_boxes x
let open_tbox x = on_std pp_open_tbox x
let close_tbox x = on_std pp_close_tbox x
let set_tab x = on_std pp_set_tab x
let print_tab x = on_std pp_print_tab x
let set_ellipsis_text x = on_std pp_set_ellipsis_text x
let get_ellipsis_text x = on_std pp_get_ellipsis_text x
let open_stag x = on_std pp_open_stag x
let close_stag x = on_std pp_close_stag x
let set_tags x = on_std pp_set_tags x
let set_print_tags x = on_std pp_set_print_tags x
let set_mark_tags x = on_std pp_set_mark_tags x
let get_print_tags x = on_std pp_get_print_tags x
let get_mark_tags x = on_std pp_get_mark_tags x
let set_formatter_out_channel x = on_std pp_set_formatter_out_channel x
let get_formatter_output_functions x = on_std pp_get_formatter_output_functions x
let set_formatter_out_functions x = on_std pp_set_formatter_out_functions x
let get_formatter_out_functions x = on_std pp_get_formatter_out_functions x
let set_formatter_stag_functions x = on_std pp_set_formatter_stag_functions x
let get_formatter_stag_functions x = on_std pp_get_formatter_stag_functions x
let print_as width text = on_std pp_print_as width text
let print_substring ~pos ~len text = on_std (pp_print_substring ~pos ~len) text
let print_substring_as ~pos ~len width text = on_std (pp_print_substring_as ~pos ~len) width text
let print_break width offset = on_std pp_print_break width offset
let print_tbreak width offset = on_std pp_print_tbreak width offset
let set_geometry ~max_indent ~margin = pp_set_geometry (get_std_formatter ()) ~max_indent ~margin

let safe_set_geometry ~max_indent ~margin =
  pp_safe_set_geometry (get_std_formatter ()) ~max_indent ~margin

let set_formatter_output_functions write flush =
  on_std pp_set_formatter_output_functions write flush
