let[@inline] check caller ~size pos len =
  if pos lor len < 0 || len > size - pos then invalid_arg caller
