external register : string -> 'a -> unit = "caml_register_named_value"

let register_exception name (example : exn) =
  register name (Obj.Extension_constructor.of_val example)
