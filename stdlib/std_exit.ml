let () = do_at_exit ()
