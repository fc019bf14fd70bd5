class c = let _ = new c in object end
