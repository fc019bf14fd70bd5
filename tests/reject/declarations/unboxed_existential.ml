type 'a same = 'a
type any = Any : 'a same -> any [@@unboxed]
