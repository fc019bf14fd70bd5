let rec l = if true then 1 :: l else []
