(** The state of a formatter, which [Pretty_queue] and [Pretty_layout] share. *)

open CamlinternalFormatBasics

type stag = ..

type device = {
  out_string : string -> int -> int -> unit;
  out_width : string -> pos:int -> len:int -> int;
  out_flush : unit -> unit;
  out_newline : unit -> unit;
  out_spaces : int -> unit;
  out_indent : int -> unit;
}

type tag_handlers = {
  mark_open_stag : stag -> string;
  mark_close_stag : stag -> string;
  print_open_stag : stag -> unit;
  print_close_stag : stag -> unit;
}

(** The tokens that are too rare to deserve fields in every slot. *)
type rare =
  | Substring of { text : string; pos : int; len : int }
  | Custom_break of { fits : string * int * string; breaks : string * int * string }
  | Newline
  | If_newline
  | Open_table
  | Close_table
  | Set_tab
  | Tab_break of { width : int; offset : int }
  | Open_tag of stag
  | Close_tag

type kind = Text | Character | Break | Open_box | Close_box | Rare

(** A place in the queue. Slots are reused, so that a token allocates nothing. *)
type slot = {
  mutable kind : kind;
  mutable length : int;  (** The columns that the token itself takes. *)
  mutable size : int;
      (** The columns up to the end of its box or to the next break. While that is unknown, minus
          the total length of all that was queued before it. *)
  mutable outer : int;  (** While the size is unknown, the previous such token. *)
  mutable argument : int;  (** A character's code, or a break's or a box's indentation. *)
  mutable box : block_type;
  mutable text : string;
  mutable rare : rare;
}

(** The boxes being printed, innermost first; [room] is the width left at their indentation. *)
type boxes = No_box | Box of { style : block_type; room : int; outer : boxes }

type t = {
  mutable ring : slot array;  (** Its length is a power of two. *)
  mutable first : int;  (** Tokens are numbered; those from [first] to before [next] are queued. *)
  mutable next : int;
  mutable unsized : int;  (** The latest token whose size is unknown, if it is still queued. *)
  mutable queued_length : int;  (** The total length of the tokens ever queued. *)
  mutable printed_length : int;  (** The same for those taken out again. *)
  mutable depth : int;  (** The boxes open on the side of the input. *)
  mutable max_boxes : int;
  mutable boxes : boxes;
  mutable space_left : int;
  mutable line_indent : int;
  mutable at_line_start : bool;
  mutable margin : int;
  mutable max_indent : int;
  mutable min_space_left : int;
  mutable device : device;
  mutable buffer : Buffer.t option;  (** Set while [device] only appends to this buffer. *)
  mutable default_width : bool;  (** Whether [device] measures text in scalar values. *)
  mutable ellipsis : string;
  mutable tables : int list list;  (** The sorted tab stops of each open table. *)
  mutable handlers : tag_handlers;
  mutable print_tags : bool;
  mutable mark_tags : bool;
  mutable printed_tags : stag list;
  mutable marked_tags : stag list;
}
