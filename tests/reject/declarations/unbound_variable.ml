type 'key table = ('kye * int) list
