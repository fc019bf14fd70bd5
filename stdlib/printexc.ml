type t = exn = ..

(* Describing exceptions *)

let describe_argument value =
  let tag = Obj.tag value in
  if Obj.is_int value then string_of_int (Obj.obj value)
  else if tag = Obj.string_tag then "\"" ^ String.escaped (Obj.obj value) ^ "\""
  else if tag = Obj.double_tag then string_of_float (Obj.obj value)
  else "_"

let string_of_extension_constructor value =
  let name = Obj.Extension_constructor.(name (of_val value)) in
  if Obj.tag value <> 0 || Obj.size value = 1 then name
  else
    let argument i = describe_argument (Obj.field value (i + 1)) in
    name ^ "(" ^ String.concat ", " (List.init (Obj.size value - 1) argument) ^ ")"

let range first last = string_of_int first ^ "-" ^ string_of_int last

let located (file, line, column) width problem =
  let characters = range column (column + width) in
  "File \"" ^ file ^ "\", line " ^ string_of_int line ^ ", characters " ^ characters ^ ": "
  ^ problem

let to_string_default = function
  | Match_failure place -> located place 5 "Pattern matching failed"
  | Assert_failure place -> located place 6 "Assertion failed"
  | Undefined_recursive_module place -> located place 6 "Undefined recursive module"
  | Stack_overflow -> "Stack overflow"
  | Out_of_memory -> "Out of memory"
  | other -> string_of_extension_constructor (Obj.repr other)

let printers : (exn -> string option) list Atomic.t = Atomic.make []
let register_printer printer = Stdlib__Shared_list.push printers printer

let use_printers error =
  List.find_map (fun printer -> try printer error with _ -> None) (Atomic.get printers)

let to_string error =
  match use_printers error with Some text -> text | None -> to_string_default error

let report error = prerr_endline ("Uncaught exception: " ^ to_string error)

let print f x =
  try f x
  with error ->
    report error;
    raise error

let catch f x =
  try f x
  with error ->
    flush stdout;
    report error;
    exit 2

let exn_slot_id (error : exn) = Obj.Extension_constructor.(id (of_val error))
let exn_slot_name (error : exn) = Obj.Extension_constructor.(name (of_val error))

(* Backtraces *)

type raw_backtrace_entry = private int
type raw_backtrace = raw_backtrace_entry array

(* What the runtime knows of one call or raise. *)
type frame = {
  raises : bool;
  file : string;
  first_line : int;
  first_column : int;
  last_line : int;
  last_column : int;
  inlined : bool;
  definition : string;
}

type backtrace_slot = frame option

(* The frames that are left of an address, innermost first. *)
type raw_backtrace_slot = frame list

type location = {
  filename : string;
  line_number : int;
  start_char : int;
  end_char : int;
  end_line : int;
  end_col : int;
}

external raise_with_backtrace : exn -> raw_backtrace -> 'a = "%raise_with_backtrace"
external get_callstack : int -> raw_backtrace = "caml_get_current_callstack"
external record_backtrace : bool -> unit = "caml_record_backtrace"
external backtrace_status : unit -> bool = "caml_backtrace_status"
external get_raw_backtrace : unit -> raw_backtrace = "caml_get_exception_raw_backtrace"

(* Several frames if calls were inlined; none if the code has no debugging information. *)
external decode : raw_backtrace_entry -> frame array = "caml_decode_backtrace_entry"

let raw_backtrace_entries backtrace = backtrace
let raw_backtrace_length (backtrace : raw_backtrace) = Array.length backtrace

let get_raw_backtrace_slot backtrace index =
  if index < 0 || index >= raw_backtrace_length backtrace then
    invalid_arg "Printexc.get_raw_backtrace_slot: index out of bounds";
  Array.to_list (decode backtrace.(index))

let get_raw_backtrace_next_slot = function [] | [ _ ] -> None | _ :: callers -> Some callers
let convert_raw_backtrace_slot = function [] -> None | frame :: _ -> Some frame

module Slot = struct
  type t = backtrace_slot

  let is_raise = function Some frame -> frame.raises | None -> false
  let is_inline = function Some frame -> frame.inlined | None -> false

  let name =
    function None | Some { definition = ""; _ } -> None | Some frame -> Some frame.definition

  let location_of frame =
    {
      filename = frame.file;
      line_number = frame.first_line;
      start_char = frame.first_column;
      end_char = frame.last_column;
      end_line = frame.last_line;
      end_col = frame.last_column;
    }

  let location slot = Option.map location_of slot

  let describe { definition; file; inlined; first_line; last_line; first_column; last_column; _ } =
    let lines =
      if first_line = last_line then "line " ^ string_of_int first_line
      else "lines " ^ range first_line last_line
    in
    let file = "\"" ^ file ^ if inlined then "\" (inlined)" else "\"" in
    let columns = range first_column last_column in
    definition ^ " in file " ^ file ^ ", " ^ lines ^ ", characters " ^ columns

  let verb index slot =
    match (is_raise slot, index) with
    | true, 0 -> "Raised at "
    | true, _ -> "Re-raised at "
    | false, 0 -> "Raised by primitive operation at "
    | false, _ -> "Called from "

  let line index slot = verb index slot ^ Option.fold slot ~none:"unknown location" ~some:describe
  let format index slot = Some (line index slot)
end

let slots_of_entry entry =
  match decode entry with [||] -> [| None |] | frames -> Array.map Option.some frames

let backtrace_slots backtrace =
  let slots = Array.concat (List.map slots_of_entry (Array.to_list backtrace)) in
  if Array.exists Option.is_some slots then Some slots else None

let backtrace_slots_of_raw_entry entry = backtrace_slots [| entry |]

let raw_backtrace_to_string backtrace =
  match backtrace_slots backtrace with
  | Some slots ->
      String.concat "" (List.mapi (fun i slot -> Slot.line i slot ^ "\n") (Array.to_list slots))
  | None -> ""

let print_raw_backtrace channel backtrace =
  output_string channel (raw_backtrace_to_string backtrace)

let get_backtrace () = raw_backtrace_to_string (get_raw_backtrace ())
let print_backtrace channel = output_string channel (get_backtrace ())

(* Uncaught exceptions *)

let report_fatal heading error backtrace =
  prerr_string (heading ^ ": exception " ^ to_string error ^ "\n");
  print_raw_backtrace stderr backtrace;
  if raw_backtrace_length backtrace > 0 && Option.is_none (backtrace_slots backtrace) then
    prerr_string "(Program not linked with -g, cannot print stack backtrace)\n";
  flush stderr

let default_uncaught_exception_handler error backtrace = report_fatal "Fatal error" error backtrace
let uncaught_exception_handler = ref default_uncaught_exception_handler
let set_uncaught_exception_handler handler = uncaught_exception_handler := handler

let handle_uncaught error (_in_debugger : bool) =
  try
    let backtrace = get_raw_backtrace () in
    (try do_at_exit () with _ -> ());
    try !uncaught_exception_handler error backtrace
    with second ->
      let second_backtrace = get_raw_backtrace () in
      default_uncaught_exception_handler error backtrace;
      report_fatal "Fatal error in uncaught exception handler" second second_backtrace
  with _ -> (* Nothing is left to report with; the runtime exits with 2. *) ()

let () = Callback.register "Printexc.handle_uncaught_exception" handle_uncaught
