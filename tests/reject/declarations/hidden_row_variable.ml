type shape = [> `Circle ]
