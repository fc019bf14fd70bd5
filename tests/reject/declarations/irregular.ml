type 'a nested = [ `Leaf of 'a | `Deeper of 'a list nested ]
