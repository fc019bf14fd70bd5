type +'a t = ..
type 'a t += Sink of ('a -> unit)
