module F (X : sig end) : sig module Y = X end = struct module Y = X end
