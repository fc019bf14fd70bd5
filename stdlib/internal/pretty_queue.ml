open Stdlib__Pretty_state
module Layout = Stdlib__Pretty_layout

type stag += String_tag of string

let infinity = 1_000_000_010

(* The ring of tokens *)

let empty_slot _ =
  {
    kind = Text;
    length = 0;
    size = 0;
    outer = 0;
    argument = 0;
    box = Pp_box;
    text = "";
    rare = Newline;
  }

let[@inline] slot state number =
  let ring = state.ring in
  Array.unsafe_get ring (number land (Array.length ring - 1))

let[@inline never] grow state =
  let size = 2 * Array.length state.ring in
  let place i =
    let number = state.first + ((i - state.first) land (size - 1)) in
    if number < state.next then slot state number else empty_slot ()
  in
  state.ring <- Array.init size place

(* Every token is queued before anything is printed, so the slot being printed is never reused. *)
let[@inline] enqueue state kind ~length ~size =
  let number = state.next in
  if number - state.first >= Array.length state.ring then grow state;
  let token = slot state number in
  token.kind <- kind;
  token.length <- length;
  token.size <- size;
  state.next <- number + 1;
  state.queued_length <- state.queued_length + length;
  token

let[@inline] is_ready state token =
  token.size >= 0 || state.queued_length - state.printed_length >= state.space_left

let rec print_from state token =
  let length = token.length in
  state.first <- state.first + 1;
  Layout.print state token (if token.size >= 0 then token.size else infinity);
  state.printed_length <- state.printed_length + length;
  if state.first < state.next then
    let token = slot state state.first in
    if is_ready state token then print_from state token

(* The queue must not be empty. *)
let[@inline] print_ready state =
  let token = slot state state.first in
  if is_ready state token then print_from state token

(* Sizes *)

let[@inline] is_break token = token.kind <> Open_box

let[@inline] push_unsized state token =
  token.outer <- state.unsized;
  state.unsized <- state.next - 1

(* Settles the size of the latest unsized token, if it is a break or a box as asked. *)
let[@inline] settle state ~break =
  if state.unsized >= state.first then
    let token = slot state state.unsized in
    if is_break token = break then begin
      token.size <- token.size + state.queued_length;
      state.unsized <- token.outer
    end

let[@inline] enqueue_break state kind ~length =
  let token = enqueue state kind ~length ~size:(-state.queued_length) in
  settle state ~break:true;
  push_unsized state token;
  token

(* Tokens *)

let[@inline] accepts state = state.depth < state.max_boxes

let[@inline] add_text state width text =
  (enqueue state Text ~length:width ~size:width).text <- text;
  print_ready state

let sized_text state width text = if accepts state then add_text state width text

let[@inline] width_of state text =
  if state.default_width then Stdlib__Text_width.of_string text
  else state.device.out_width text ~pos:0 ~len:(String.length text)

let text state text = if accepts state then add_text state (width_of state text) text

let char state c =
  if accepts state then begin
    (enqueue state Character ~length:1 ~size:1).argument <- Char.code c;
    print_ready state
  end

let break state ~width ~offset =
  if accepts state then (enqueue_break state Break ~length:width).argument <- offset

let rare_break state ~length token =
  if accepts state then (enqueue_break state Rare ~length).rare <- token

let enqueue_rare state ~length token = (enqueue state Rare ~length ~size:length).rare <- token

let rare state ~length token =
  if accepts state then begin
    enqueue_rare state ~length token;
    print_ready state
  end

let[@inline never] add_ellipsis state =
  add_text state (width_of state state.ellipsis) state.ellipsis

let open_box state style indent =
  state.depth <- state.depth + 1;
  if accepts state then begin
    let token = enqueue state Open_box ~length:0 ~size:(-state.queued_length) in
    token.box <- style;
    token.argument <- indent;
    push_unsized state token
  end
  else if state.depth = state.max_boxes then add_ellipsis state

(* The outermost box is the formatter's own, and stays open. *)
let close_box state =
  if state.depth > 1 then begin
    if accepts state then begin
      ignore (enqueue state Close_box ~length:0 ~size:0);
      settle state ~break:true;
      settle state ~break:false
    end;
    state.depth <- state.depth - 1
  end

let open_table state =
  state.depth <- state.depth + 1;
  rare state ~length:0 Open_table

let close_table state =
  if state.depth > 1 && accepts state then begin
    rare state ~length:0 Close_table;
    state.depth <- state.depth - 1
  end

let open_tag state tag =
  if state.print_tags then begin
    state.printed_tags <- tag :: state.printed_tags;
    state.handlers.print_open_stag tag
  end;
  if state.mark_tags then enqueue_rare state ~length:0 (Open_tag tag)

let close_tag state =
  if state.mark_tags then enqueue_rare state ~length:0 Close_tag;
  match state.printed_tags with
  | tag :: outer when state.print_tags ->
      state.printed_tags <- outer;
      state.handlers.print_close_stag tag
  | _ -> ()

(* Starting and ending *)

(* Totals start at 1, so that an unknown size is always negative. *)
let reset state =
  state.first <- state.next;
  state.queued_length <- 1;
  state.printed_length <- 1;
  state.depth <- 0;
  state.boxes <- No_box;
  state.tables <- [];
  state.printed_tags <- [];
  state.marked_tags <- [];
  state.line_indent <- 0;
  state.space_left <- state.margin;
  open_box state Pp_hovbox 0

let drain state ~newline =
  List.iter (fun _ -> close_tag state) state.printed_tags;
  while state.depth > 1 do
    close_box state
  done;
  state.queued_length <- infinity;
  if state.first < state.next then print_ready state;
  if newline then Layout.new_line state;
  reset state

let flush state ~newline =
  drain state ~newline;
  state.device.out_flush ()

(* Devices *)

let blanks = "                                                                                "

let rec write_blanks state count =
  if count > 0 then begin
    state.device.out_string blanks 0 (Int.min count (String.length blanks));
    write_blanks state (count - String.length blanks)
  end

let plain_device state out_string out_flush =
  let out_spaces count = write_blanks state count in
  let out_newline () = state.device.out_string "\n" 0 1 in
  let out_width = Stdlib__Text_width.scalar_values in
  { out_string; out_flush; out_width; out_newline; out_spaces; out_indent = out_spaces }

let set_device state device =
  state.device <- device;
  state.buffer <- None;
  state.default_width <- device.out_width == Stdlib__Text_width.scalar_values

let no_device =
  {
    out_string = (fun _ _ _ -> ());
    out_width = Stdlib__Text_width.scalar_values;
    out_flush = ignore;
    out_newline = ignore;
    out_spaces = ignore;
    out_indent = ignore;
  }

let markup opening = function String_tag name -> opening ^ name ^ ">" | _ -> ""

let markup_handlers =
  {
    mark_open_stag = (fun tag -> markup "<" tag);
    mark_close_stag = (fun tag -> markup "</" tag);
    print_open_stag = ignore;
    print_close_stag = ignore;
  }

let create out_string out_flush =
  let state =
    {
      ring = Array.init 8 empty_slot;
      first = 0;
      next = 0;
      unsized = -1;
      queued_length = 1;
      printed_length = 1;
      depth = 0;
      max_boxes = max_int;
      boxes = No_box;
      space_left = 78;
      line_indent = 0;
      at_line_start = true;
      margin = 78;
      max_indent = 68;
      min_space_left = 10;
      device = no_device;
      buffer = None;
      default_width = true;
      ellipsis = ".";
      tables = [];
      handlers = markup_handlers;
      print_tags = false;
      mark_tags = false;
      printed_tags = [];
      marked_tags = [];
    }
  in
  state.device <- plain_device state out_string out_flush;
  open_box state Pp_hovbox 0;
  state

let of_buffer buffer =
  let state = create (fun text pos len -> Buffer.add_substring buffer text pos len) ignore in
  state.buffer <- Some buffer;
  state
