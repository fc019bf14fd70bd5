module M : sig type n type t = { x : n } end = struct
  type n = float
  type t = { x : n }
end
