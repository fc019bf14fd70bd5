external get_word : string -> int -> int64 = "%caml_string_get64u"

let rec count_from text at stop count =
  if at >= stop then count
  else if text.[at] < '\x80' then count_from text (at + 1) stop (count + 1)
  else
    let size = Uchar.utf_decode_length (String.get_utf_8_uchar text at) in
    count_from text (at + size) stop (count + 1)

let scalar_values text ~pos ~len = count_from text pos (pos + len) 0

(* A string is padded to whole words with bytes below 8, so its last word can be tested too. *)
let[@inline] of_string text =
  let size = String.length text in
  let seen = ref (get_word text 0) in
  for word = 1 to size lsr 3 do
    seen := Int64.logor !seen (get_word text (8 * word))
  done;
  if Int64.logand !seen 0x8080_8080_8080_8080L = 0L then size else count_from text 0 size 0
