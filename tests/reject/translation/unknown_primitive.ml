external add : int -> int -> int = "%addints"
