type !'a t = private [ `Again of 'a t ]
