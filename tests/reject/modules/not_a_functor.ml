module M = List (String)
