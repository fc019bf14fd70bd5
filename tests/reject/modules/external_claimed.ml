module M : sig external id : 'a -> 'a = "%identity" end = struct let id x = x end
