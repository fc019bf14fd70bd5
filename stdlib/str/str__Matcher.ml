open Str__Program

let[@inline] mem set c = Str__Syntax.mem set c

(* What to do on failure. It is kept in the heap, so a long text needs no deep stack. *)
type trail =
  | Give_up
  | Resume of { pc : int; at : int; earlier : trail }
  | Shorten of { pc : int; at : int; shortest : int; earlier : trail }
  | Restore of { register : int; value : int; earlier : trail }

type machine = {
  program : instruction array;
  text : string;
  marks : int array;
  group_count : int;
  partial : bool;
}

let is_word_at text at =
  at >= 0
  && at < String.length text
  &&
  match text.[at] with
  | 'a' .. 'z' | 'A' .. 'Z' | '0' .. '9' | '_' -> true
  | '\192' .. '\214' | '\216' .. '\246' | '\248' .. '\255' -> true
  | _ -> false

let[@inline] skip_while holds text at =
  let at = ref at and stop = String.length text in
  while !at < stop && holds (String.unsafe_get text !at) do
    incr at
  done;
  !at

let[@inline] assign machine register position earlier =
  let value = machine.marks.(register) in
  machine.marks.(register) <- position;
  Restore { register; value; earlier }

(* Gives the end of the match, or -1 with every register as it was. *)
let rec run machine pc at trail =
  let text = machine.text in
  let ended = at >= String.length text in
  match Array.unsafe_get machine.program pc with
  | Char c ->
      if ended then out_of_text machine trail
      else if String.unsafe_get text at = c then run machine (pc + 1) (at + 1) trail
      else fail machine trail
  | Set set ->
      if ended then out_of_text machine trail
      else if mem set (String.unsafe_get text at) then run machine (pc + 1) (at + 1) trail
      else fail machine trail
  | Run { set; at_least; gives_back } ->
      let stop = skip_while (mem set) text at and shortest = at + at_least in
      if machine.partial && stop = String.length text then stop
      else if stop < shortest then fail machine trail
      else if gives_back then try_run machine (pc + 1) stop shortest trail
      else run machine (pc + 1) stop trail
  | Fork { guard; otherwise } ->
      if ended || mem guard (String.unsafe_get text at) then
        run machine (pc + 1) at (Resume { pc = otherwise; at; earlier = trail })
      else run machine otherwise at trail
  | Jump target -> run machine target at trail
  | Mark register -> run machine (pc + 1) at (assign machine register at trail)
  | Unmark register -> run machine (pc + 1) at (assign machine register (-1) trail)
  | Moved_since register -> require (machine.marks.(register) <> at) machine pc at trail
  | Line_start -> require (at = 0 || text.[at - 1] = '\n') machine pc at trail
  | Line_end -> require (ended || text.[at] = '\n') machine pc at trail
  | Word_boundary when text = "" -> out_of_text machine trail
  | Word_boundary -> require (is_word_at text (at - 1) <> is_word_at text at) machine pc at trail
  | Same_as_group number ->
      let start = machine.marks.(2 * number) and stop = machine.marks.((2 * number) + 1) in
      if start < 0 || stop < 0 then fail machine trail else repeat machine pc at trail start stop
  | Accept -> at

and require holds machine pc at trail =
  if holds then run machine (pc + 1) at trail else fail machine trail

and repeat machine pc at trail from stop =
  if from >= stop then run machine (pc + 1) at trail
  else if at >= String.length machine.text then out_of_text machine trail
  else if machine.text.[from] <> machine.text.[at] then fail machine trail
  else repeat machine pc (at + 1) trail (from + 1) stop

and try_run machine pc at shortest earlier =
  run machine pc at (if at > shortest then Shorten { pc; at; shortest; earlier } else earlier)

and out_of_text machine trail =
  if machine.partial then String.length machine.text else fail machine trail

and fail machine = function
  | Give_up -> -1
  | Resume { pc; at; earlier } -> run machine pc at earlier
  | Shorten { pc; at; shortest; earlier } -> try_run machine pc (at - 1) shortest earlier
  | Restore { register; value; earlier } ->
      machine.marks.(register) <- value;
      fail machine earlier

let create ~partial regexp text =
  let marks = Array.make regexp.registers (-1) in
  { program = regexp.code; text; marks; group_count = regexp.groups; partial }

let result { marks; group_count; _ } start stop =
  marks.(0) <- start;
  marks.(1) <- stop;
  for group = 1 to group_count - 1 do
    if marks.(2 * group) < 0 || marks.((2 * group) + 1) < 0 then Array.fill marks (2 * group) 2 (-1)
  done;
  if Array.length marks = 2 * group_count then marks else Array.sub marks 0 (2 * group_count)

let match_at ~partial regexp text start =
  let machine = create ~partial regexp text in
  let stop = run machine 0 start Give_up in
  if stop < 0 then [||] else result machine start stop

(* The first offset from [start] on at which a match may begin; perhaps the end of the text. *)
let[@inline] next_candidate { starters; sole_starter; _ } text start =
  match sole_starter with
  | Some c -> Option.value (String.index_from_opt text start c) ~default:(String.length text)
  | None -> skip_while (fun c -> not (mem starters c)) text start

let search_forward regexp text start =
  let machine = create ~partial:false regexp text in
  let rec from start =
    let start = next_candidate regexp text start in
    let stop = run machine 0 start Give_up in
    if stop >= 0 then result machine start stop
    else if start < String.length text then from (start + 1)
    else [||]
  in
  from start

let search_backward regexp text start =
  let machine = create ~partial:false regexp text in
  let rec from start =
    if start < 0 then [||]
    else if start < String.length text && not (mem regexp.starters text.[start]) then
      from (start - 1)
    else
      let stop = run machine 0 start Give_up in
      if stop < 0 then from (start - 1) else result machine start stop
  in
  from start
