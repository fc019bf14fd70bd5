module F : functor (_ : sig end) -> sig end = functor (X : sig val x : int end) -> struct end
