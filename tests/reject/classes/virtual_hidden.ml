module M : sig
  class virtual c : object end
end = struct
  class virtual c = object val virtual x : int end
end
