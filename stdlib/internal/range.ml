let[@inline] is_inside ~length pos len = pos lor len >= 0 && len <= length - pos

let[@inline] check message ~length pos len =
  if not (is_inside ~length pos len) then invalid_arg message
