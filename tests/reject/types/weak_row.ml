let cell = ref None
module M : sig val write : [< `A of string | `B ] -> unit end = struct
  let write x = match x with `A _ | `B -> cell := Some x
end
