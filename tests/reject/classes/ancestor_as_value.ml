class parent = object method size = 1 end

class child =
  object
    inherit parent as super
    method whole = super
  end
