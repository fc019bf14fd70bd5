open CamlinternalFormatBasics

let[@inline] print_then finish sink (Format (format, _)) =
  Stdlib__Format_args.collect format (fun args ->
      ignore (Stdlib__Format_plain.print sink format args);
      finish ())

let kfprintf finish channel format =
  print_then (fun () -> finish channel) (To_channel channel) format

let kbprintf finish buffer format = print_then (fun () -> finish buffer) (To_buffer buffer) format
let fprintf channel format = print_then ignore (To_channel channel) format
let bprintf buffer format = print_then ignore (To_buffer buffer) format
let printf format = fprintf stdout format
let eprintf format = fprintf stderr format

let to_string format args =
  let buffer = Buffer.create 48 in
  ignore (Stdlib__Format_plain.print (To_string buffer) format args);
  Buffer.contents buffer

let sprintf (Format (format, _)) =
  Stdlib__Format_args.collect format (fun args -> to_string format args)

let ksprintf finish (Format (format, _)) =
  Stdlib__Format_args.collect format (fun args -> finish (to_string format args))

let kprintf = ksprintf

let ikfprintf finish destination (Format (format, _)) =
  Stdlib__Format_args.collect format (fun _ -> finish destination)

let ikbprintf = ikfprintf
let ifprintf destination format = ikfprintf ignore destination format
let ibprintf = ifprintf
