type 'a opaque
type _ t = Hide : 'a -> 'a opaque t
