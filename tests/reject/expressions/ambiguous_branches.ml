type _ witness = Int : int witness

let f (type a) (witness : a witness) x : a = match witness with Int -> if true then x else 0
