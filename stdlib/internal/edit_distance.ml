let code_points text =
  let text = Bytes.unsafe_of_string text in
  let codes = Array.make (Bytes.length text) 0 in
  let rec decode pos count =
    if pos >= Bytes.length text then Array.sub codes 0 count
    else begin
      let decoded = Bytes.get_utf_8_uchar text pos in
      codes.(count) <- Uchar.to_int (Uchar.utf_decode_uchar decoded);
      decode (pos + Uchar.utf_decode_length decoded) (count + 1)
    end
  in
  decode 0 0

(* Fills the cells of row [i] that are within [limit] of the diagonal, from the two rows before,
   and returns the least. All other cells stand for [limit] or more. *)
let fill_row ~limit (a : int array) (b : int array) i ~older ~previous row =
  let first = Int.max 1 (i - limit) and last = Int.min (Array.length b) (i + limit) in
  row.(first - 1) <- (if first = 1 then i else limit);
  let least = ref row.(first - 1) in
  for j = first to last do
    let substitution = previous.(j - 1) + Bool.to_int (a.(i - 1) <> b.(j - 1)) in
    let cost = Int.min substitution (1 + Int.min previous.(j) row.(j - 1)) in
    let is_swap = i > 1 && j > 1 && a.(i - 1) = b.(j - 2) && a.(i - 2) = b.(j - 1) in
    row.(j) <- (if is_swap then Int.min cost (older.(j - 2) + 1) else cost);
    least := Int.min !least row.(j)
  done;
  !least

let distance ~limit a b =
  let rows = Array.length a and columns = Array.length b in
  let limit = Int.min limit (Int.max rows columns) in
  let rec from_row i ~older ~previous spare =
    if i > rows then Int.min limit previous.(columns)
    else if fill_row ~limit a b i ~older ~previous spare >= limit then limit
    else from_row (i + 1) ~older:previous ~previous:spare older
  in
  if abs (rows - columns) >= limit then limit
  else
    let blank () = Array.make (columns + 1) limit in
    from_row 1 ~older:(blank ()) ~previous:(Array.init (columns + 1) (fun j -> j)) (blank ())

let between ?(limit = max_int) a b =
  if a = b then 0
  else if limit <= 1 then limit
  else distance ~limit (code_points a) (code_points b)

(* Counts characters by their first bytes alone, without validating the rest. *)
let rec count_characters word pos count =
  if pos >= Bytes.length word then count
  else
    let size = Int.max 1 (Uchar.utf_8_decode_length_of_byte (Bytes.get word pos)) in
    count_characters word (pos + size) (count + 1)

let default_tolerance word =
  match count_characters (Bytes.unsafe_of_string word) 0 0 with
  | 0 | 1 | 2 -> 0
  | 3 | 4 -> 1
  | _ -> 2

let closest ?(max_dist = default_tolerance) iter_dictionary word =
  let best = ref (Int.min (max_dist word) (max_int - 1)) and found = ref [] in
  let consider candidate =
    let d = between ~limit:(!best + 1) word candidate in
    if d < !best then begin
      best := d;
      found := []
    end;
    if d = !best then found := candidate :: !found
  in
  iter_dictionary consider;
  List.rev !found
