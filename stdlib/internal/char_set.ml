let create () = Bytes.make 32 '\000'
let[@inline] byte c = Char.code c lsr 3
let[@inline] bit c = 1 lsl (Char.code c land 7)
let add set c = Bytes.set_uint8 set (byte c) (Bytes.get_uint8 set (byte c) lor bit c)
let[@inline] mem set c = Char.code set.[byte c] land bit c <> 0
let complement set = String.map (fun bits -> Char.chr (255 - Char.code bits)) set
