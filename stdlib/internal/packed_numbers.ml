type t = bytes

external get32 : bytes -> int -> int32 = "%caml_bytes_get32u"
external set32 : bytes -> int -> int32 -> unit = "%caml_bytes_set32u"

let[@inline] zeros count = Bytes.make (4 * count) '\000'
let[@inline] get numbers index = Int32.to_int (get32 numbers (4 * index))
let[@inline] set numbers index number = set32 numbers (4 * index) (Int32.of_int number)
