type 'a t = Wrong : int list
