let x : [ `A | `B ] = `C
