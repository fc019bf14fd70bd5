type 'a t = 'b constraint 'a = 'b t
