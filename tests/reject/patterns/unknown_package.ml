let f (module M) = ()
