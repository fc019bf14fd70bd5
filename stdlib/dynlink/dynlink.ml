type linking_error =
  | Undefined_global of string
  | Unavailable_primitive of string
  | Uninitialized_global of string

type error =
  | Not_a_bytecode_file of string
  | Inconsistent_import of string
  | Unavailable_unit of string
  | Unsafe_file
  | Linking_error of string * linking_error
  | Corrupted_interface of string
  | Cannot_open_dynamic_library of exn
  | Library's_module_initializers_failed of exn
  | Inconsistent_implementation of string
  | Module_already_loaded of string
  | Private_library_cannot_implement_interface of string

exception Error of error

let error_message = function
  | Cannot_open_dynamic_library (Failure reason) -> reason
  | _ -> "a plugin could not be loaded"

let () =
  Printexc.register_printer (function
    | Error error -> Some ("Dynlink.Error: " ^ error_message error)
    | _ -> None)

let is_native = true
let adapt_filename name = Filename.remove_extension name ^ ".cmxs"

let loadfile name =
  let reason = "cannot load " ^ name ^ ": a program built by mlc takes no plugins" in
  raise (Error (Cannot_open_dynamic_library (Failure reason)))

let loadfile_private = loadfile
let set_allowed_units = ignore
let allow_only = ignore
let prohibit = ignore
let allow_unsafe_modules = ignore
let main_program_units () = []
let public_dynamically_loaded_units = main_program_units
let all_units = main_program_units
let unsafe_get_global_value ~bytecode_or_asm_symbol:_ = None
