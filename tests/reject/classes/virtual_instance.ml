class virtual a = object end

let _ = new a
