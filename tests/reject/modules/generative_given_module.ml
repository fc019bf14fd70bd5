module Fresh () = struct end
module A = Fresh (List)
