external id : 'a -> 'a = "%identity"

let const x _ = x
let compose outer inner x = outer (inner x)
let flip f second first = f first second
let negate holds x = not (holds x)

exception Finally_raised of exn

let () =
  Printexc.register_printer (function
    | Finally_raised cause -> Some ("Fun.Finally_raised: " ^ Printexc.to_string cause)
    | _ -> None)

let clean_up finally =
  try finally ()
  with cause -> Printexc.raise_with_backtrace (Finally_raised cause) (Printexc.get_raw_backtrace ())

let clean_up_and_reraise finally error =
  let backtrace = Printexc.get_raw_backtrace () in
  clean_up finally;
  Printexc.raise_with_backtrace error backtrace

let protect ~finally work =
  let result = try work () with error -> clean_up_and_reraise finally error in
  clean_up finally;
  result
