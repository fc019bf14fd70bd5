class c = let cache = ref [] in object val cache = cache end
