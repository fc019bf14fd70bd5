external get_unsigned : string -> int -> int = "%caml_string_get16u"

let[@inline] get table i = (get_unsigned table (2 * i) lsl 47) asr 47
