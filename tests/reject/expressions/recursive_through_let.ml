let rec f = let g () = f () in g (); fun () -> ()
