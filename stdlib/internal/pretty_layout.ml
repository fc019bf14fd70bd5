open CamlinternalFormatBasics
open Stdlib__Pretty_state

(* The device *)

let[@inline] write state text =
  match state.buffer with
  | Some buffer -> Buffer.add_string buffer text
  | None -> state.device.out_string text 0 (String.length text)

let[@inline] write_char state c =
  match state.buffer with
  | Some buffer -> Buffer.add_char buffer c
  | None -> state.device.out_string (String.make 1 c) 0 1

let[@inline] write_spaces state count =
  match state.buffer with
  | Some buffer when count <= 1 -> if count = 1 then Buffer.add_char buffer ' '
  | _ -> state.device.out_spaces count

let new_line state =
  match state.buffer with
  | Some buffer -> Buffer.add_char buffer '\n'
  | None -> state.device.out_newline ()

(* Lines *)

let column state = state.margin - state.space_left

let[@inline] advance state width =
  state.space_left <- state.space_left - width;
  state.at_line_start <- false

let width_of state text = state.device.out_width text ~pos:0 ~len:(String.length text)

let print_affix state text =
  if text <> "" then begin
    advance state (width_of state text);
    write state text
  end

let split_line state ~room ~offset =
  new_line state;
  let indent = Int.min state.max_indent (state.margin - room + offset) in
  state.at_line_start <- true;
  state.line_indent <- indent;
  state.space_left <- state.margin - indent;
  state.device.out_indent indent

let[@inline] skip_spaces state count =
  state.space_left <- state.space_left - count;
  write_spaces state count

(* Boxes and breaks *)

let[@inline] splits state style ~room ~size ~offset =
  match style with
  | Pp_fits | Pp_hbox -> false
  | Pp_vbox | Pp_hvbox -> true
  | Pp_hovbox -> size > state.space_left
  | Pp_box ->
      (not state.at_line_start)
      && (size > state.space_left || state.line_indent > state.margin - room + offset)

let print_break state ~size ~width ~offset =
  match state.boxes with
  | No_box -> ()
  | Box { style; room; _ } ->
      if splits state style ~room ~size ~offset then split_line state ~room ~offset
      else skip_spaces state width

let print_custom_break state size (fits_before, width, fits_after) (before, offset, after) =
  match state.boxes with
  | No_box -> ()
  | Box { style; room; _ } ->
      let split = splits state style ~room ~size:(size + width_of state before) ~offset in
      print_affix state (if split then before else fits_before);
      if split then split_line state ~room ~offset else skip_spaces state width;
      print_affix state (if split then after else fits_after)

(* A box may not open past the maximum indentation. *)
let move_left state =
  match state.boxes with
  | No_box -> new_line state
  | Box { style = Pp_fits | Pp_hbox; _ } -> ()
  | Box { room; _ } -> if room > state.space_left then split_line state ~room ~offset:0

let open_box state style ~indent ~size =
  if column state > state.max_indent then move_left state;
  let style = if size <= state.space_left && style <> Pp_vbox then Pp_fits else style in
  state.boxes <- Box { style; room = state.space_left - indent; outer = state.boxes }

(* Tables *)

let print_tab_break state stops ~width ~offset =
  let here = column state in
  let stop =
    match (List.find_opt (fun stop -> stop >= here) stops, stops) with
    | Some stop, _ | None, stop :: _ -> stop
    | None, [] -> here
  in
  if stop >= here then skip_spaces state (stop - here + width)
  else split_line state ~room:state.margin ~offset:(stop + offset)

let discard_next_token state =
  if state.first < state.next then begin
    let token = state.ring.(state.first land (Array.length state.ring - 1)) in
    state.first <- state.first + 1;
    state.printed_length <- state.printed_length - token.length;
    state.space_left <- state.space_left + token.size
  end

let print_rare state size token =
  match (token, state.tables) with
  | Substring { text; pos; len }, _ ->
      advance state size;
      state.device.out_string text pos len
  | Custom_break { fits; breaks }, _ -> print_custom_break state size fits breaks
  | Newline, _ -> (
      match state.boxes with
      | No_box -> new_line state
      | Box { room; _ } -> split_line state ~room ~offset:0)
  | If_newline, _ -> if state.line_indent <> column state then discard_next_token state
  | Open_table, tables -> state.tables <- [] :: tables
  | Close_table, _ :: outer -> state.tables <- outer
  | Set_tab, stops :: outer ->
      state.tables <- List.merge Int.compare stops [ column state ] :: outer
  | Tab_break { width; offset }, stops :: _ -> print_tab_break state stops ~width ~offset
  | (Close_table | Set_tab | Tab_break _), [] -> ()
  | Open_tag tag, _ ->
      write state (state.handlers.mark_open_stag tag);
      state.marked_tags <- tag :: state.marked_tags
  | Close_tag, _ -> (
      match state.marked_tags with
      | [] -> ()
      | tag :: outer ->
          state.marked_tags <- outer;
          write state (state.handlers.mark_close_stag tag))

let[@inline] print state token size =
  match token.kind with
  | Text ->
      advance state size;
      write state token.text
  | Character ->
      advance state size;
      write_char state (Char.unsafe_chr token.argument)
  | Break -> print_break state ~size ~width:token.length ~offset:token.argument
  | Open_box -> open_box state token.box ~indent:token.argument ~size
  | Close_box -> ( match state.boxes with Box { outer; _ } -> state.boxes <- outer | No_box -> ())
  | Rare -> print_rare state size token.rare
