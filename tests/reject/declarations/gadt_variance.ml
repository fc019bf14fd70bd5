type +_ witness = Int : int witness
