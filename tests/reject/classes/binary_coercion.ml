class c =
  object (self : 'self)
    method equal (_ : 'self) = true
    method up = (self :> c)
  end
