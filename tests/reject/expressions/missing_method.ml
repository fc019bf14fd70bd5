let f (o : < width : int >) = o#widht
