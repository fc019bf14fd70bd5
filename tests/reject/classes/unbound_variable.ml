class c =
  object
    method id x = x
  end
