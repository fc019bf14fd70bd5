open CamlinternalFormatBasics

let[@inline never] invalid text start stop =
  let description = String.sub text start (stop - start) in
  failwith ("invalid box description \"" ^ String.escaped description ^ "\"")

let[@inline] skip wanted text at stop =
  let at = ref at in
  while !at < stop && wanted (String.unsafe_get text !at) do
    incr at
  done;
  !at

let[@inline] is_blank c = c = ' ' || c = '\t'
let[@inline] is_letter c = c >= 'a' && c <= 'z'
let[@inline] is_digit c = c >= '0' && c <= '9'

let parse text ~start ~stop =
  let name = skip is_blank text start stop in
  let name_stop = skip is_letter text name stop in
  let number = skip is_blank text name_stop stop in
  let number_stop = skip (fun c -> is_digit c || c = '-') text number stop in
  if skip is_blank text number_stop stop < stop then invalid text start stop;
  let indent =
    if number_stop = number then 0
    else if number_stop = number + 1 && is_digit text.[number] then Char.code text.[number] land 15
    else
      match int_of_string_opt (String.sub text number (number_stop - number)) with
      | Some indent -> indent
      | None -> invalid text start stop
  in
  let kind =
    match name_stop - name with
    | 0 -> Pp_box
    | 1 when text.[name] = 'v' -> Pp_vbox
    | 1 when text.[name] = 'h' -> Pp_hbox
    | 1 when text.[name] = 'b' -> Pp_box
    | 2 when text.[name] = 'h' && text.[name + 1] = 'v' -> Pp_hvbox
    | 3 when text.[name] = 'h' && text.[name + 1] = 'o' && text.[name + 2] = 'v' -> Pp_hovbox
    | _ -> invalid text start stop
  in
  (indent, kind)
