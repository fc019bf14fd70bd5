module Hashtbl = Hashtbl
module Map = Map
module Set = Set
